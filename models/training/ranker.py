"""Trains a ranker on the feature table that `prepare/ranker-table.ts` writes."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .encoder_graph import MASKED_LOGIT, TOP_K
from .files import ASSET_DIRECTORY, WORK_DIRECTORY, write_json
from .trainer import Trainer, TrainingState

BATCH_SIZE = 512
PEAK_LEARNING_RATE = 5e-3
TARGET_SOURCE = "cscd-ns"  # closest to the users' text; the exported ranker is calibrated to its error rate
# Non-phonetic errors with lower log-odds are excluded: they would train the ranker to replace rare, valid wording.
MIN_NON_PHONETIC_LOG_ODDS = 2.0


@dataclass(frozen=True)
class RankerConfig:
    hidden_widths: tuple[int, ...]
    epoch_count: int
    weight_decay: float
    dropout: float
    other_source_weight: float = 1  # for all sources except TARGET_SOURCE
    # Additional multipliers by source. Synthetic errors are numerous, and the ranker would overfit their distribution.
    source_weights: dict[str, float] = field(default_factory=dict)
    member_count: int = 1  # ensemble size; the members partition the last hidden layer


CONFIGS = {
    "lite": RankerConfig((64, 24), 10, 0.1, 0.05, 0.06, {"generated": 0.25, "de-di-de": 0.25, "wang271k-part": 0}),
    "standard": RankerConfig(
        (384,), 4, 1.0, 0.2, 0.2, {"generated": 0.25, "mcsc": 0.3, "de-di-de": 2, "non-phonetic": 3}, member_count=6
    ),
    "lite-structural": RankerConfig((96, 32), 4, 0.1, 0.05),
    "standard-structural": RankerConfig((128,), 25, 0.3, 0.2, member_count=4),
}


@dataclass
class RankerDataset:
    """Each position's candidates, as rows of `features`."""

    features: Tensor  # [rows, features]
    rows: Tensor  # [positions, TOP_K]; -1 past the last candidate
    labels: Tensor  # [positions]; 0 to keep, else 1 + the candidate's rank
    sources: Tensor  # [positions]
    weights: Tensor  # [positions]

    @staticmethod
    def from_table(table: Tensor) -> "RankerDataset":
        """Columns of `table`: rank, is_correct, source, weight, then the features."""
        ranks = table[:, 0].long()
        is_first, is_correct = ranks == 0, table[:, 1] > 0
        position_indices = is_first.cumsum(0) - 1
        rows = torch.full((int(is_first.sum()), TOP_K), -1)
        rows[position_indices, ranks] = torch.arange(len(table))
        labels = torch.zeros(len(rows), dtype=torch.long)
        labels[position_indices[is_correct]] = ranks[is_correct] + 1
        return RankerDataset(table[:, 4:], rows, labels, table[is_first, 2].long(), table[is_first, 3])


class Ranker(nn.Module):
    """Adds a residual to the first feature, which is a candidate's log-odds relative to keeping the source token."""

    def __init__(self, features: Tensor, config: RankerConfig, source_count: int) -> None:
        super().__init__()
        self.mean, self.standard_deviation = features.mean(0), features.std(0).clamp_min(0.2)
        widths = (features.shape[1], *config.hidden_widths, 1)
        self.layers = nn.ModuleList(nn.Linear(*pair) for pair in pairwise(widths))
        self.config = config
        self.offsets = nn.Parameter(torch.zeros(source_count))

    def forward(self, features: Tensor) -> Tensor:
        """[rows, members]"""
        *hidden, last = self.get_linear_layers()
        x = (features - self.mean) / self.standard_deviation
        for layer in hidden:
            x = F.dropout(layer(x).relu(), self.config.dropout, self.training)
        member_outputs = (x * last.weight).unflatten(1, (self.config.member_count, -1)).sum(2)
        log_odds: Tensor = features[:, :1] + self.config.member_count * member_outputs + last.bias
        return log_odds

    def get_linear_layers(self) -> list[nn.Linear]:
        return [layer for layer in self.layers if isinstance(layer, nn.Linear)]

    def compute_loss(self, data: RankerDataset, indices: Tensor, offsets: Tensor) -> Tensor:
        rows = data.rows[indices]
        scores = self(data.features[rows[rows >= 0]])
        scores = scores if self.training else scores.mean(1, keepdim=True)
        log_odds = torch.full((*rows.shape, scores.shape[1]), MASKED_LOGIT).index_put((rows >= 0,), scores)
        logits = F.pad(log_odds + offsets[data.sources[indices], None, None], (0, 0, 1, 0))
        labels = data.labels[indices, None].expand(-1, scores.shape[1])
        return F.cross_entropy(logits, labels, reduction="none").mean(1) @ data.weights[indices]

    @torch.no_grad()
    def to_json(self) -> list[dict[str, object]]:
        """Returns the layers, with the input standardization folded into the first."""
        pairs = [(layer.weight.double(), layer.bias.double()) for layer in self.get_linear_layers()]
        scaled = pairs[0][0] / self.standard_deviation
        pairs[0] = scaled, pairs[0][1] - scaled @ self.mean.double()
        return [{"weights": w.round(decimals=5).tolist(), "biases": b.round(decimals=5).tolist()} for w, b in pairs]


def train_ranker(data: RankerDataset, sources: list[str], config: RankerConfig) -> Ranker:
    is_dev = torch.tensor([source.startswith("dev/") for source in sources])
    is_other = ~is_dev & torch.tensor([source != TARGET_SOURCE and TARGET_SOURCE in sources for source in sources])
    weights = torch.tensor([config.source_weights.get(source, 1) for source in sources])
    data.weights = data.weights * (weights * torch.where(is_other, config.other_source_weight, 1))[data.sources]
    label_log_odds = data.features[data.rows.gather(1, (data.labels[:, None] - 1).clamp_min(0))[:, 0], 0]
    is_non_phonetic = torch.tensor([source == "non-phonetic" for source in sources])
    data.weights[is_non_phonetic[data.sources] & (data.labels > 0) & (label_log_odds < MIN_NON_PHONETIC_LOG_ODDS)] = 0
    training_indices = (~is_dev[data.sources] & (data.weights > 0)).nonzero()[:, 0]

    ranker = Ranker(data.features[data.rows[training_indices, 0]], config, len(sources))
    groups: list[dict[str, Any]] = [
        {"params": ranker.layers.parameters()},
        {"params": [ranker.offsets], "weight_decay": 0},
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=config.weight_decay)
    step_count = config.epoch_count * -(-len(training_indices) // BATCH_SIZE)
    scheduler = torch.optim.lr_scheduler.OneCycleLR(optimizer, PEAK_LEARNING_RATE, step_count, pct_start=0.1)

    def generate_batches(_: TrainingState) -> Iterator[Tensor]:
        for _epoch in range(config.epoch_count):
            yield from training_indices[torch.randperm(len(training_indices))].split(BATCH_SIZE)

    def compute_loss(model: Ranker, indices: Tensor) -> Tensor:
        return model.compute_loss(data, indices, model.offsets * is_other) / BATCH_SIZE

    def update_learning_rate(state: TrainingState) -> None:
        if state.step_count > 0:  # OneCycleLR's constructor sets the rate of the first step
            scheduler.step()

    Trainer(ranker, optimizer, compute_loss, update_learning_rate, max_gradient_norm=None).fit(generate_batches)
    return ranker.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=CONFIGS)
    name = parser.parse_args().name
    torch.manual_seed(0)
    torch.set_num_threads(1)  # the matmuls are too small to parallelize
    layout = json.loads((WORK_DIRECTORY / "ranker" / f"{name}.json").read_text())
    table = np.fromfile(WORK_DIRECTORY / "ranker" / f"{name}.f32", np.float32).reshape(-1, layout["columns"])
    data, sources = RankerDataset.from_table(torch.from_numpy(table)), layout["sources"]

    ranker = train_ranker(data, sources, CONFIGS[name])
    model, *kind = name.split("-")
    write_json(ASSET_DIRECTORY / model / "-".join([*kind, "ranker.json.bin"]), ranker.to_json())
    for index, source in enumerate(sources):
        if source.startswith("dev/"):
            indices = (data.sources == index).nonzero()[:, 0]
            loss = ranker.compute_loss(data, indices, torch.zeros(len(sources))).item()
            print(f"{source}: loss per error {loss / int((data.labels[indices] > 0).sum()):.3f}")


if __name__ == "__main__":
    main()
