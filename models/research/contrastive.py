"""The reverse contrastive loss (Lin et al.). Training subtracts it to separate confusable characters."""

from collections.abc import Collection

import torch
from torch import Tensor
from torch.nn import functional as F

TEMPERATURE = 0.1  # not specified in the paper
TERMS = ("pinyin", "confusion")


def compute_reverse_contrastive_loss(
    states: Tensor,
    ids: Tensor,
    syllables: Tensor,
    confusion_sets: Tensor,
    terms: Collection[str] = TERMS,
    temperature: float = TEMPERATURE,
) -> Tensor:
    """Equation 4, summed over the characters `ids` with final hidden `states`.

    `syllables` (toneless) and `confusion_sets` are indexed by token id, and use 0 for none.
    """
    unit_states = F.normalize(states, dim=1)
    off_diagonal = ~torch.eye(len(ids), dtype=torch.bool, device=ids.device)
    log_probabilities = (
        (unit_states @ unit_states.T / temperature)
        .masked_fill(~off_diagonal, torch.finfo(unit_states.dtype).min)
        .log_softmax(1)
    )
    syllable_ids = syllables[ids]
    pairs = {
        "pinyin": (syllable_ids[:, None] == syllable_ids) & (syllable_ids > 0),
        "confusion": off_diagonal.new_zeros(len(ids), len(confusion_sets)).scatter_(1, confusion_sets[ids], True)[
            :, ids
        ]
        & (ids > 0),
    }
    weights = torch.zeros_like(log_probabilities)
    for term in terms:
        paired = pairs[term] & (ids[:, None] != ids)
        weights += paired / paired.sum(1, True).clamp_min(1)
    return -(weights * log_probabilities).sum()
