"""A paper's confusion set, as `prepare/papers/examples.ts` writes it."""

import json

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from training.files import WORK_DIRECTORY

PAPERS_WORK_DIRECTORY = WORK_DIRECTORY / "papers"


def read_confusion_sets(name: str) -> Tensor:
    """Returns [vocabulary, max set size]: each token's confusion set, padded with 0."""
    confusion_sets = json.loads((PAPERS_WORK_DIRECTORY / f"{name}-set.json").read_text())
    return pad_sequence([torch.tensor(ids, dtype=torch.long) for ids in confusion_sets], batch_first=True)
