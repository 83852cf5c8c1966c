"""Batches of the sentences that `prepare/examples.ts` writes."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .files import ASSET_DIRECTORY, WORK_DIRECTORY, read_json

PADDING, UNKNOWN, START, MASK = 0, 1, 2, 4
BATCH_TOKENS = 768


@dataclass
class Channel:
    """The noisy-channel tables that `prepare/channel-file.ts` writes, indexed by token id."""

    syllables: Tensor  # [vocabulary]; toneless, and 0 for none
    candidates: Tensor  # [vocabulary, 256]; column 0 is the source token's embedding id
    log_priors: Tensor  # [vocabulary, 256]
    out_of_set_log_prior: float  # for every token that is not a candidate

    @staticmethod
    def load(device: str) -> "Channel":
        syllables = torch.tensor(read_json(ASSET_DIRECTORY / "tables" / "vocabulary.json.bin")["syllables"])
        candidates = np.fromfile(WORK_DIRECTORY / "examples" / "candidates.i32", np.int32)
        log_priors = np.fromfile(WORK_DIRECTORY / "examples" / "priors.f32", np.float32)
        return Channel(
            syllables.to(device),
            torch.tensor(candidates, device=device).long().view(len(syllables), -1),
            torch.tensor(log_priors, device=device).view(len(syllables), -1),
            json.loads((WORK_DIRECTORY / "examples" / "out-of-set-log-prior.json").read_text()),
        )


def read_sentences(name: str) -> list[Tensor]:
    """Returns a [length, 2] tensor of source and target ids for each sentence."""
    ids = torch.from_numpy(np.fromfile(WORK_DIRECTORY / "examples" / f"{name}.u16", np.uint16).astype(np.int64))
    pairs = ids.view(-1, 2)
    return list(pairs.tensor_split((pairs[:, 0] == START).nonzero()[1:, 0]))


def create_batches(sentences: list[Tensor], max_tokens: int = BATCH_TOKENS) -> Iterator[Tensor]:
    """Yields [batch, length, 2] tensors, grouping sentences by length to minimize padding."""
    group: list[Tensor] = []
    for sentence in sorted(sentences, key=len):
        if group and (len(group) + 1) * len(sentence) > max_tokens:
            yield pad_sequence(group, batch_first=True, padding_value=PADDING)
            group = []
        group.append(sentence)
    yield pad_sequence(group, batch_first=True, padding_value=PADDING)


def create_epoch_batches(sentences: list[Tensor], max_tokens: int, rng: random.Random) -> list[Tensor]:
    shuffled = list(create_batches(rng.sample(sentences, len(sentences)), max_tokens))
    return rng.sample(shuffled, len(shuffled))


def cycle_batches(sentences: list[Tensor], max_tokens: int, rng: random.Random) -> Iterator[Tensor]:
    while True:
        yield from create_epoch_batches(sentences, max_tokens, rng)
