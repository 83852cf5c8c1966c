"""Resumable training on a fixed sequence of batches, which makes runs comparable."""

from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from training.trainer import WARMUP_RATIO, CheckpointConfig, Trainer, TrainingState, create_schedule

DECAY_RATIO = 0.6  # final fraction of the run over which the learning rate falls to 0
CHECKPOINT_INTERVAL_SECONDS = 120


def fit_batches[Batch](
    model: nn.Module,
    optimizer: torch.optim.Optimizer,
    batches: Sequence[Batch],
    compute_loss: Callable[[Batch], Tensor],
    checkpoint_path: Path,
) -> None:
    """The initial learning rates of `optimizer` are the peak rates."""

    def get_multiplier(state: TrainingState) -> float:
        progress = (state.step_count + 0.5) / len(batches)
        return min(progress / WARMUP_RATIO, 1, (1 - progress) / DECAY_RATIO)

    def print_progress(_: nn.Module, state: TrainingState) -> None:
        print(f"step {state.step_count} of {len(batches)}: loss {state.mean_loss:.4f}", flush=True)

    trainer = Trainer[nn.Module, Batch](
        model,
        optimizer,
        lambda _, batch: compute_loss(batch),
        create_schedule(optimizer, get_multiplier),
        CheckpointConfig(checkpoint_path, CHECKPOINT_INTERVAL_SECONDS, print_progress),
    )
    trainer.fit(lambda state: batches[state.step_count :])
