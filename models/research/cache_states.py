"""Caches the frozen layers' output states for the training text. All compared runs share them."""

import random
from pathlib import Path

import torch

from training.adapters import load_adapters
from training.examples import BATCH_TOKENS, create_epoch_batches, read_sentences
from training.files import save_checkpoint

from .confusion_sets import PAPERS_WORK_DIRECTORY
from .plain_bert import Batch
from .systems import create_system

INITIAL_ADAPTERS_PATH = Path(__file__).parent / "experiments" / "start.bin"
SOURCES = ("sighan", "generated")


def read_batches(source: str) -> list[Batch]:
    """The batches' states are float16 and memory-mapped."""
    return [Batch(*parts) for parts in torch.load(PAPERS_WORK_DIRECTORY / f"{source}.pt", mmap=True)]


def main() -> None:
    model = create_system("bert")
    model.load_initial_adapters(load_adapters(INITIAL_ADAPTERS_PATH))
    for source in SOURCES:
        path = PAPERS_WORK_DIRECTORY / f"{source}.pt"
        if not path.exists():
            pairs = create_epoch_batches(read_sentences(f"papers-{source}"), BATCH_TOKENS, random.Random(0))
            batches = (model.create_batch(*batch.unbind(2)) for batch in pairs)
            save_checkpoint(path, [(batch.source_ids, batch.target_ids, batch.states.half()) for batch in batches])


if __name__ == "__main__":
    main()
