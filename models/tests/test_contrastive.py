from math import e, log

import pytest
import torch
from torch.nn import functional as F

from research.contrastive import compute_reverse_contrastive_loss

# 1 and 2 share a syllable. 3 is in the confusion set of 1, but not vice versa. 4 has no pairs.
SYLLABLES = torch.tensor([0, 7, 7, 8, 9])
CONFUSION_SETS = torch.tensor([[0, 0], [3, 0], [0, 0], [0, 0], [0, 0]])


def compute_loss(states, ids, **options):
    return compute_reverse_contrastive_loss(states, torch.tensor(ids), SYLLABLES, CONFUSION_SETS, **options)


def test_loss_matches_a_manual_calculation():
    # The cosines are 0 for (1, 2), 1 for (1, 3) and 0 for (2, 3). At temperature 0.5: 0, 2 and 0.
    states = torch.tensor([[1.0, 0], [0, 2], [3, 0]])
    pinyin = -log(1 / (1 + e**2)) - log(1 / (1 + 1))  # from 1 to 2, and from 2 to 1
    confusion = -log(e**2 / (1 + e**2))  # from 1 to 3
    assert compute_loss(states, [1, 2, 3], terms=["pinyin"], temperature=0.5) == pytest.approx(pinyin)
    assert compute_loss(states, [1, 2, 3], terms=["confusion"], temperature=0.5) == pytest.approx(confusion)
    assert compute_loss(states, [1, 2, 3], temperature=0.5) == pytest.approx(pinyin + confusion)


def test_loss_averages_over_an_anchors_pairs():
    assert compute_loss(torch.eye(3), [1, 3, 3], terms=["confusion"]) == pytest.approx(log(2))


def test_identical_and_unrelated_characters_are_not_paired():
    assert compute_loss(torch.randn(5, 8), [1, 1, 4, 0, 0]) == 0


def test_gradient_step_separates_confusable_characters():
    states = (torch.randn(4, 16) + 1).requires_grad_()
    (-compute_loss(states, [1, 2, 3, 4], temperature=1)).backward()
    before, after = (F.cosine_similarity(x[:1], x[1:3]) for x in (states, states - 0.1 * states.grad))
    assert (after < before).all()
