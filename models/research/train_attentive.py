"""Trains an attentive checker on clean sentences."""

import argparse
import random

import torch

from training.examples import create_epoch_batches, read_sentences

from .attentive import CHECKERS, Quads
from .confusion_sets import PAPERS_WORK_DIRECTORY, read_confusion_sets
from .fit import fit_batches

BATCH_TOKENS = 2560  # about the paper's 64 sentences
LEARNING_RATE = 5e-3
WEIGHT_DECAY = 1e-7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checker", choices=CHECKERS)
    parser.add_argument("--epochs", type=int, default=1)
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)

    confusion_sets, sentences, rng = read_confusion_sets("attentive"), read_sentences("papers-clean"), random.Random(0)
    batches = [
        batch[..., 1] for _ in range(args.epochs) for batch in create_epoch_batches(sentences, BATCH_TOKENS, rng)
    ]
    print(f"{len(sentences):,} sentences", flush=True)
    checker = CHECKERS[args.checker](len(confusion_sets))
    optimizer = torch.optim.Adam(checker.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True)
    checkpoint = PAPERS_WORK_DIRECTORY / args.checker / "checkpoint.pt"
    fit_batches(
        checker, optimizer, batches, lambda batch: checker.compute_loss(Quads.build(batch, confusion_sets)), checkpoint
    )


if __name__ == "__main__":
    main()
