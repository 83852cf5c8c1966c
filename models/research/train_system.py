"""Trains BERT, DCN or ReaLiSe, with or without the contrastive loss. Batches depend only on the options."""

import argparse
import random
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import torch
from torch import Tensor

from training.adapters import load_adapters
from training.bert import create_optimizer

from .cache_states import INITIAL_ADAPTERS_PATH, SOURCES, read_batches
from .confusion_sets import PAPERS_WORK_DIRECTORY
from .contrastive import TERMS, compute_reverse_contrastive_loss
from .fit import fit_batches
from .plain_bert import FROZEN_LAYER_COUNT, Batch
from .pretrain_modalities import MODALITIES_PATH
from .realise import Realise
from .systems import SYSTEMS, create_system


def parse_args() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("run", help="name of the output directory")
    parser.add_argument("--alpha", type=float, default=0, help="the weight of the contrastive loss")
    parser.add_argument("--terms", nargs="+", choices=TERMS, default=TERMS)
    parser.add_argument("--tokens", type=float, default=1e6)
    parser.add_argument("--sighan-ratio", type=float, nargs=2, default=(0.05, 0.55), help="at the start and at the end")
    parser.add_argument("--learning-rate", type=float, default=1e-3)
    parser.add_argument("--channel", action="store_true", help="add the channel's log priors to the logits")
    parser.add_argument("--frozen-layers", type=int, default=FROZEN_LAYER_COUNT, help="number of frozen layers")
    parser.add_argument("--start", type=Path, help="exported adapters to initialize matching parameters from")
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args()


def sample_batches(max_tokens: float, sighan_ratio: tuple[float, float], rng: random.Random) -> list[Batch]:
    sighan, generated = (cycle(rng.sample(batches, len(batches))) for batches in map(read_batches, SOURCES))
    sampled, token_count = [], 0
    while token_count < max_tokens:
        ratio = sighan_ratio[0] + (sighan_ratio[1] - sighan_ratio[0]) * token_count / max_tokens
        sampled.append(next(sighan if rng.random() < ratio else generated))
        token_count += int(sampled[-1].attention_mask.sum())
    return sampled


def main() -> None:
    args = parse_args()
    torch.manual_seed(args.seed)
    torch.set_flush_denormal(True)
    model = create_system(args.system)
    model.load_initial_adapters(load_adapters(INITIAL_ADAPTERS_PATH))
    if isinstance(model, Realise):
        model.load_state_dict(torch.load(MODALITIES_PATH), strict=False)
    if args.channel:
        model.enable_channel()
    if args.start:
        model.load_state_dict(load_adapters(args.start), strict=False)
    model.freeze_layers(args.frozen_layers)

    def compute_loss(cached: Batch) -> Tensor:
        is_cached = args.frozen_layers == FROZEN_LAYER_COUNT
        batch = (
            replace(cached, states=cached.states.float())
            if is_cached
            else model.create_batch(cached.source_ids, cached.target_ids)
        )
        states = model.compute_last_states(batch)
        loss = model.compute_correction_loss(states, batch)
        if not args.alpha:
            return loss
        rows, ids = batch.rows, batch.source_ids[batch.attention_mask]
        contrastive_loss = compute_reverse_contrastive_loss(
            states[rows], ids, model.channel.syllables, model.confusion_sets, args.terms
        )
        return loss - float(args.alpha) * contrastive_loss

    batches = sample_batches(args.tokens, args.sighan_ratio, random.Random(args.seed))
    optimizer = create_optimizer(model, args.learning_rate, model.new_parameter_prefixes)
    fit_batches(model, optimizer, batches, compute_loss, PAPERS_WORK_DIRECTORY / args.run / "checkpoint.pt")


if __name__ == "__main__":
    main()
