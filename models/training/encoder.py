"""The standard model's encoder: BERT with a syllable embedding, early-exit gates and a noisy-channel head."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .bert import SYLLABLE_COUNT, WIDTH, Bert
from .files import Tensors

GATE_LAYERS = (2, 4, 6, 8)  # a gate precedes each of these layers; only rows that pass it are updated afterwards
GATE_WIDTH = 64


class Gate(nn.Module):
    """Predicts the log-odds of an error from an intermediate hidden state."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Linear(WIDTH, GATE_WIDTH)
        self.output = nn.Linear(GATE_WIDTH, 1)
        nn.init.constant_(self.output.bias, -3.0)  # errors are rare

    def forward(self, x: Tensor) -> Tensor:
        error_logits: Tensor = self.output(F.gelu(self.hidden(x)))
        return error_logits[:, 0]


# Maps a gate's index, its input rows and their error logits to the rows that stay active.
RowSelector = Callable[[int, Tensor, Tensor], Tensor]


class Encoder(Bert):
    def __init__(self, frozen: Tensors) -> None:
        super().__init__(frozen)
        self.syllables = nn.Parameter(torch.zeros(SYLLABLE_COUNT, WIDTH))
        self.gates = nn.ModuleList(Gate() for _ in GATE_LAYERS)

    def forward(
        self, tokens: Tensor, syllables: Tensor, attention_mask: Tensor, select_rows: RowSelector
    ) -> tuple[Tensor, ...]:
        """Returns the rows of [batch * length] that pass every gate, their masked-LM logits and keep logits."""
        states = self.embed(tokens, F.embedding(syllables, self.syllables))
        rows = attention_mask.flatten().nonzero()[:, 0]
        for index, layer in enumerate(self.layers):
            if index in GATE_LAYERS:
                gate = GATE_LAYERS.index(index)
                rows = select_rows(gate, rows, self.gates[gate](states.index_select(0, rows)))
            states = layer(states, rows, attention_mask)
        x = states.index_select(0, rows)
        return rows, self.compute_logits(x), self.keep(x)


def compute_token_scores(
    logits: Tensor, keep_logits: Tensor, candidates: Tensor, log_priors: Tensor, out_of_set_log_prior: float
) -> Tensor:
    """Adds the channel's log priors to `logits`. Column 0 of `candidates` is the source token, with log prior 0."""
    log_priors = log_priors + F.pad(keep_logits, (0, candidates.shape[1] - 1))
    return logits + torch.full_like(logits, out_of_set_log_prior).scatter(1, candidates, log_priors)
