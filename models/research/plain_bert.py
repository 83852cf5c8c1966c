"""Plain BERT as a spelling checker, which DCN and ReaLiSe build on."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from training.bert import LAYER_COUNT, Bert
from training.examples import PADDING, UNKNOWN, Channel
from training.files import Tensors

FROZEN_LAYER_COUNT = 11  # frozen in the compared runs, so their output states can be cached
INITIAL_IN_SET_BONUS, OUT_OF_SET_PENALTY = 7.0, 15.0  # initial values, close to the untrained model's minimum loss
IN_SET_BONUS_WITH_CHANNEL = 2.0


@dataclass
class Batch:
    """Sentence pairs, and the output states of the frozen layers."""

    source_ids: Tensor  # [batch, length]
    target_ids: Tensor  # [batch, length]
    states: Tensor  # [batch * length, width]

    @property
    def attention_mask(self) -> Tensor:
        return self.source_ids != PADDING

    @property
    def rows(self) -> Tensor:
        return self.attention_mask.flatten().nonzero()[:, 0]


def create_zero_linear(input_width: int, output_width: int) -> nn.Linear:
    """Returns a zero-initialized layer, so that all systems compute the same function before training."""
    linear = nn.Linear(input_width, output_width)
    for parameter in linear.parameters():
        nn.init.zeros_(parameter)
    return linear


class PlainBert(Bert):
    new_parameter_prefixes: tuple[str, ...] = ("listed_bonus", "channel_weight")

    def __init__(self, frozen: Tensors, confusion_sets: Tensor, channel: Channel) -> None:
        super().__init__(frozen)
        self.confusion_sets = confusion_sets.masked_fill(confusion_sets >= len(self.tokens), PADDING)
        self.channel = channel
        # Added to the logits of the source character's confusion set. The published systems learn
        # that set from ten epochs of Wang271K, about 100 times the training data used here.
        self.listed_bonus = nn.Parameter(torch.tensor([INITIAL_IN_SET_BONUS]))
        # Scales the channel's log priors, which approximate error frequencies. It is 0 in the compared runs.
        self.channel_weight = nn.Parameter(torch.zeros(1), requires_grad=False)
        self.norm.requires_grad_(False)
        self.freeze_layers(FROZEN_LAYER_COUNT)

    def freeze_layers(self, count: int) -> None:
        self.frozen_layer_count = count
        for index, layer in enumerate(self.layers):
            layer.requires_grad_(index >= count)

    def enable_channel(self) -> None:
        self.channel_weight.requires_grad_().data.fill_(1)
        self.listed_bonus.data.fill_(IN_SET_BONUS_WITH_CHANNEL)

    def load_initial_adapters(self, adapters: Tensors) -> None:
        """Loads the standard encoder's adapters. OUT_OF_SET_PENALTY replaces the log priors it was trained with."""
        self.load_state_dict(adapters | {"keep.bias": adapters["keep.bias"] + OUT_OF_SET_PENALTY}, strict=False)

    def get_embedding_ids(self, ids: Tensor) -> Tensor:
        return ids.masked_fill(ids >= len(self.tokens), UNKNOWN)

    def run_layers(self, batch: Batch, layers: range) -> Tensor:
        states, rows = batch.states, batch.rows
        for index in layers:
            states = self.layers[index](states, rows, batch.attention_mask)
        return states

    @torch.no_grad()
    def create_batch(self, source_ids: Tensor, target_ids: Tensor) -> Batch:
        embedded = Batch(source_ids, target_ids, self.embed(self.get_embedding_ids(source_ids)))
        return Batch(source_ids, target_ids, self.run_layers(embedded, range(self.frozen_layer_count)))

    def compute_last_states(self, batch: Batch) -> Tensor:
        """Returns [batch * length, width], the input of the contrastive loss."""
        return self.run_layers(batch, range(self.frozen_layer_count, LAYER_COUNT))

    def compute_scores(self, states: Tensor, batch: Batch) -> Tensor:
        """[batch * length, tokens]"""
        source_ids = batch.source_ids.flatten()
        confusion_sets = self.confusion_sets[source_ids]
        log_priors = (self.channel.log_priors[source_ids, 1:] - self.channel.out_of_set_log_prior).relu()
        bonuses = [self.keep(states), self.channel_weight * log_priors, self.listed_bonus * (confusion_sets != PADDING)]
        bonus_ids = torch.cat([self.channel.candidates[source_ids], confusion_sets], 1)
        return self.compute_logits(states).scatter_add_(1, bonus_ids, torch.cat(bonuses, 1))

    def compute_correction_loss(self, states: Tensor, batch: Batch) -> Tensor:
        """Returns the mean loss per token."""
        return F.cross_entropy(
            self.compute_scores(states, batch), self.get_embedding_ids(batch.target_ids).flatten(), ignore_index=PADDING
        )
