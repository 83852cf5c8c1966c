"""Trains the encoder's adapters for a fixed duration, resuming from the stage's checkpoint if there is one."""

import argparse
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from .adapters import STANDARD_ADAPTERS_PATH, load_adapters, save_adapters
from .bert import create_optimizer, load_frozen_weights
from .encoder import Encoder
from .examples import BATCH_TOKENS, Channel, create_batches, cycle_batches, read_sentences
from .files import WORK_DIRECTORY
from .losses import compute_losses
from .trainer import WARMUP_RATIO, CheckpointConfig, Trainer, TrainingState, create_schedule

MASK_RATE = 0.02
# The minimum and maximum pass ratio of each gate. Sampling the ratios lets thresholds be chosen after training.
GATE_PASS_RANGES = ((0.35, 0.7), (0.12, 0.28), (0.07, 0.17), (0.05, 0.12))
CHECKPOINT_INTERVAL_SECONDS = 720
MAX_WORKER_COUNT = 2  # with more workers, gradients become too stale
DEV_SENTENCE_COUNT = 400
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

Batch = tuple[Tensor, list[float]]  # [batch, length, 2] ids, and each gate's pass ratio


@dataclass(frozen=True)
class Stage:
    source_ratios: dict[str, float]  # the fraction of batches from each example file
    peak_learning_rate: float
    final_learning_rate: float


# Each fold continues from `main` on half of the ranker's labelled sentences, and later scores the other half for the
# ranker. The exported adapters are the mean of the two folds.
STAGES = {
    "main": Stage({"dense": 0.68, "labelled": 0.32}, 8e-4, 2.5e-4),
    "fold-0": Stage({"prose-0": 0.3, "queries-0": 0.2, "sparse": 0.25, "dense": 0.25}, 4e-4, 0),
    "fold-1": Stage({"prose-1": 0.3, "queries-1": 0.2, "sparse": 0.25, "dense": 0.25}, 4e-4, 0),
}


def parse_args() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=STAGES)
    parser.add_argument("--minutes", type=float, default=90)
    parser.add_argument("--start", type=Path, help="initial adapters (default: those of the previous stage)")
    parser.add_argument("--learning-rate", "--rate", type=float, help="overrides the peak; lower it for a short run")
    parser.add_argument("--batch-tokens", type=int, default=BATCH_TOKENS)
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args()


@torch.no_grad()
def evaluate_dev_sample(encoder: Encoder, channel: Channel) -> str:
    """Returns approximate metrics for monitoring. Use `zhubi eval` for reported scores."""
    batches = create_batches(read_sentences("dev-cscd-ns")[:DEV_SENTENCE_COUNT])
    pass_ratios = [sum(bounds) / 2 for bounds in GATE_PASS_RANGES]
    results = [compute_losses(encoder, channel, batch.to(DEVICE), pass_ratios, 0) for batch in batches]
    error_count = sum(float(result.error_count) for result in results)
    loss = sum(float(result.correction) for result in results) / error_count
    gate_recall = sum(float(result.passed_error_count) for result in results) / error_count
    return f"dev loss per error {loss:.3f}, gate recall {gate_recall:.3f}"


def train_stage(args: argparse.Namespace, worker_count: int) -> None:
    stage, output_directory = STAGES[args.stage], WORK_DIRECTORY / args.stage
    frozen, channel = load_frozen_weights(DEVICE), Channel.load(DEVICE)
    encoder = Encoder(frozen).to(DEVICE)
    previous_adapters = STANDARD_ADAPTERS_PATH if args.stage == "main" else WORK_DIRECTORY / "main" / "adapters.bin"
    encoder.load_state_dict(load_adapters(args.start or previous_adapters), strict=False)
    peak_rate: float = args.learning_rate or stage.peak_learning_rate
    optimizer = create_optimizer(encoder, peak_rate, ("gates",))

    def get_progress(state: TrainingState) -> float:
        return min(state.elapsed_seconds / 60 / float(args.minutes), 1)

    def get_multiplier(state: TrainingState) -> float:
        progress = get_progress(state)
        return min(progress / WARMUP_RATIO, 1) * (1 + (stage.final_learning_rate / peak_rate - 1) * progress)

    def generate_batches(state: TrainingState) -> Iterator[Batch]:
        while get_progress(state) < 1:
            [source] = rng.choices([*stage.source_ratios], [*stage.source_ratios.values()])
            ids = next(sources[source]).to(DEVICE)
            state.token_count += int(ids[..., 0].count_nonzero())
            yield ids, [rng.uniform(*bounds) for bounds in GATE_PASS_RANGES]

    def compute_loss(model: Encoder, batch: Batch) -> Tensor:
        return compute_losses(model, channel, *batch, MASK_RATE).compute_total() / int(args.batch_tokens)

    def save_and_report(model: Encoder, state: TrainingState) -> None:
        save_adapters(output_directory / "adapters.bin", model.state_dict())
        report = evaluate_dev_sample(model, channel)
        print(f"{state.elapsed_seconds / 60:.0f} min, {state.token_count:,} tokens: {report}", flush=True)

    checkpoint = CheckpointConfig(output_directory / "checkpoint.pt", CHECKPOINT_INTERVAL_SECONDS, save_and_report)
    trainer = Trainer(encoder, optimizer, compute_loss, create_schedule(optimizer, get_multiplier), checkpoint)
    # The token count changes the seed, so that a resumed run does not repeat its batches.
    rng = random.Random(args.seed + trainer.state.token_count)
    sources = {name: cycle_batches(read_sentences(name), args.batch_tokens, rng) for name in stage.source_ratios}
    replicas = [Encoder(frozen).to(DEVICE) for _ in range(worker_count)] if worker_count > 1 else []
    trainer.fit(generate_batches, replicas)


def main() -> None:
    args = parse_args()
    # One worker per core, each with its own batch, is about 20% faster than intra-op parallelism.
    worker_count = 1 if DEVICE == "cuda" else min(args.threads, MAX_WORKER_COUNT)
    torch.set_num_threads(args.threads // worker_count)
    torch.set_float32_matmul_precision("high" if DEVICE == "cuda" else "highest")
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    train_stage(args, worker_count)


if __name__ == "__main__":
    main()
