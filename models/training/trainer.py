"""The training loop of the encoder, the rankers and the papers' systems."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch
from torch import Tensor, nn

from .files import save_checkpoint

WARMUP_RATIO = 0.03  # fraction of a run over which the learning rate rises to its peak
FIRST_CHECKPOINT_RATIO = 1 / 6  # of the interval; an early first report exposes a bad configuration


@dataclass
class TrainingState:
    """The progress of a run, which is stored in its checkpoint."""

    step_count: int = 0
    token_count: int = 0  # maintained by batch generators that need it
    elapsed_seconds: float = 0
    mean_loss: float = 0  # between the last two checkpoints


Schedule = Callable[[TrainingState], None]  # sets the learning rates before an optimizer step


def create_schedule(optimizer: torch.optim.Optimizer, get_multiplier: Callable[[TrainingState], float]) -> Schedule:
    """Returns a schedule that scales the learning rates that `optimizer` has now by `get_multiplier`."""
    peak_rates = [group["lr"] for group in optimizer.param_groups]

    def update_learning_rates(state: TrainingState) -> None:
        for group, peak_rate in zip(optimizer.param_groups, peak_rates, strict=True):
            group["lr"] = peak_rate * get_multiplier(state)

    return update_learning_rates


@dataclass(frozen=True)
class CheckpointConfig[Model: nn.Module]:
    path: Path
    interval_seconds: float
    on_save: Callable[[Model, TrainingState], None]  # runs while other workers continue


def get_trainable_parameters(model: nn.Module) -> list[Tensor]:
    return [parameter for parameter in model.parameters() if parameter.requires_grad]


class Trainer[Model: nn.Module, Batch]:
    """Trains `model`. With a `checkpoint`, it saves periodically and at the end, and resumes from an existing file."""

    def __init__(
        self,
        model: Model,
        optimizer: torch.optim.Optimizer,
        compute_loss: Callable[[Model, Batch], Tensor],
        schedule: Schedule,
        checkpoint: CheckpointConfig[Model] | None = None,
        max_gradient_norm: float | None = 1.0,
    ) -> None:
        self.model, self.optimizer, self.compute_loss, self.schedule = model, optimizer, compute_loss, schedule
        self.checkpoint, self.max_gradient_norm = checkpoint, max_gradient_norm
        self.parameters = get_trainable_parameters(model)
        self.state = TrainingState()
        self.recent_losses: list[float] = []
        self.lock = threading.Lock()
        self.stop_event = threading.Event()
        if checkpoint and checkpoint.path.exists():
            saved = torch.load(checkpoint.path, self.parameters[0].device)
            model.load_state_dict(saved["model"])
            optimizer.load_state_dict(saved["optimizer"])
            self.state = TrainingState(**saved["state"])

    def fit(self, generate_batches: Callable[[TrainingState], Iterable[Batch]], replicas: Sequence[Model] = ()) -> None:
        """Takes one optimizer step per batch. `generate_batches` receives the live state, restored if resuming.

        Each of `replicas` gets a worker thread, which computes gradients on a possibly stale copy of the parameters.
        """
        batches = iter(generate_batches(self.state))
        self.start_time = time.monotonic() - self.state.elapsed_seconds
        interval_seconds = self.checkpoint.interval_seconds if self.checkpoint else 0
        self.next_save_seconds = self.state.elapsed_seconds + FIRST_CHECKPOINT_RATIO * interval_seconds
        if replicas:
            with ThreadPoolExecutor(len(replicas)) as pool:
                try:
                    for worker in as_completed([pool.submit(self.run_worker, model, batches) for model in replicas]):
                        worker.result()
                finally:
                    self.stop_event.set()
        else:
            self.run_worker(self.model, batches)
        if self.checkpoint:
            self.save(self.checkpoint)
            self.checkpoint.on_save(self.model, self.state)

    def run_worker(self, replica: Model, batches: Iterator[Batch]) -> None:
        parameters = get_trainable_parameters(replica)
        while not self.stop_event.is_set():
            with self.lock:
                batch = next(batches, None)
                if batch is None:
                    return
                if replica is not self.model:
                    replica.load_state_dict(self.model.state_dict())
            loss = self.compute_loss(replica, batch)
            gradients = torch.autograd.grad(loss, parameters, allow_unused=True)
            with self.lock:
                self.apply_gradients(gradients)
                self.recent_losses.append(loss.item())
                if not self.checkpoint or self.state.elapsed_seconds < self.next_save_seconds:
                    continue
                self.save(self.checkpoint)
                saved_state = replace(self.state)
            self.checkpoint.on_save(replica, saved_state)

    def apply_gradients(self, gradients: Sequence[Tensor | None]) -> None:
        self.schedule(self.state)
        for parameter, gradient in zip(self.parameters, gradients, strict=True):
            parameter.grad = None if gradient is None else gradient.contiguous()
        if self.max_gradient_norm is not None:
            nn.utils.clip_grad_norm_(self.parameters, self.max_gradient_norm, foreach=True)
        self.optimizer.step()
        self.state.step_count += 1
        self.state.elapsed_seconds = time.monotonic() - self.start_time

    def save(self, checkpoint: CheckpointConfig[Model]) -> None:
        if self.recent_losses:
            self.state.mean_loss = sum(self.recent_losses) / len(self.recent_losses)
            self.recent_losses.clear()
        weights = {"model": self.model.state_dict(), "optimizer": self.optimizer.state_dict()}
        save_checkpoint(checkpoint.path, weights | {"state": asdict(self.state)})
        self.next_save_seconds = self.state.elapsed_seconds + checkpoint.interval_seconds
