"""The Candidate Attentive Checker and the Double Attentive Checker (Wang et al.)."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from training.examples import PADDING

WIDTH = 256
DROPOUT = 0.1


@dataclass
class Quads:
    """(preceding, following, candidates, target) for each character of clean text that has a confusion set."""

    sentences: Tensor  # [batch, length]
    positions: Tensor  # indices into the flattened sentences, which determine both contexts
    candidates: Tensor  # [quads, max candidates]; ascending, left-padded
    targets: Tensor  # [quads], a column of candidates

    @staticmethod
    def build(sentences: Tensor, confusion_sets: Tensor) -> "Quads":
        ids = sentences.flatten()
        positions = confusion_sets[ids, 0].nonzero()[:, 0]
        candidates, order = torch.cat([ids[positions, None], confusion_sets[ids[positions]]], 1).sort()
        return Quads(sentences, positions, candidates, order.argmin(1))


class CandidateAttentive(nn.Module):
    context_width = 2 * WIDTH

    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.symbols = nn.Parameter(torch.randn(vocabulary_size, WIDTH) * 0.1)  # token embeddings
        self.lstm = nn.LSTM(WIDTH, WIDTH, batch_first=True, bidirectional=True)
        self.score = nn.Linear(self.context_width, WIDTH, bias=False)
        self.dropout = nn.Dropout(DROPOUT)

    def compute_context(self, forward: Tensor, backward: Tensor, attention_mask: Tensor) -> Tensor:
        """Equation 1. Both states exclude the character at their own position."""
        return torch.cat([forward.roll(1, 1), backward.roll(-1, 1)], 2)

    def forward(self, quads: Quads) -> Tensor:
        """The score of each candidate: equations 5 and 11, before the softmax."""
        states, _ = self.lstm(self.dropout(F.embedding(quads.sentences, self.symbols)))
        context = self.compute_context(states[..., :WIDTH], states[..., WIDTH:], quads.sentences != PADDING)
        queries: Tensor = self.score(self.dropout(context.flatten(0, 1).index_select(0, quads.positions)))
        # Most columns are padding, so a sparse matmul computes only the candidates' scores.
        is_candidate = quads.candidates != PADDING
        starts = F.pad(is_candidate.sum(1).cumsum(0), (1, 0))
        ids = quads.candidates[is_candidate]
        shape = (len(queries), len(self.symbols))
        pairs = torch.sparse_csr_tensor(starts, ids, queries.new_zeros(len(ids)), shape, check_invariants=True)
        scores = torch.sparse.sampled_addmm(pairs, queries, self.symbols.T).values()
        return queries.new_full(is_candidate.shape, -torch.inf).masked_scatter(is_candidate, scores)

    def compute_loss(self, quads: Quads) -> Tensor:
        return F.cross_entropy(self(quads), quads.targets)


class DoubleAttentive(CandidateAttentive):
    context_width = 3 * WIDTH

    def __init__(self, vocabulary_size: int) -> None:
        super().__init__(vocabulary_size)
        self.attention = nn.Linear(2 * WIDTH, WIDTH, bias=False)

    def compute_context(self, forward: Tensor, backward: Tensor, attention_mask: Tensor) -> Tensor:
        """Equations 7 to 10, over the forward states before a character and the backward states after it."""
        adjacent_states = super().compute_context(forward, backward, attention_mask)
        states = torch.cat([forward, backward], 1)
        positions = torch.arange(attention_mask.shape[1], device=attention_mask.device)
        visible = (
            torch.cat([positions < positions[:, None], positions > positions[:, None]], 1)
            & attention_mask.repeat(1, 2)[:, None]
        )
        attention_scores = (self.attention(adjacent_states) @ states.mT).masked_fill(~visible, -torch.inf)
        return torch.cat([attention_scores.softmax(2) @ states, adjacent_states], 2)


CHECKERS: dict[str, type[CandidateAttentive]] = {"cac": CandidateAttentive, "dac": DoubleAttentive}
