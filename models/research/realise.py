"""ReaLiSe (Xu et al. 2021): gated fusion of semantic, phonetic and glyph representations."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from training.bert import NORM_EPSILON, WIDTH, Layer
from training.examples import Channel
from training.files import Tensors

from .plain_bert import Batch, PlainBert, create_zero_linear

BRANCH_WIDTH, BRANCH_FEED_FORWARD_WIDTH = 128, 256  # 768 and 3,072 in the paper
PHONETIC_LAYER_COUNT, FUSION_LAYER_COUNT = 4, 3
MAX_SEQUENCE_LENGTH = 128


class Transformer(nn.ModuleList):
    def __init__(self, layer_count: int) -> None:
        shapes = {
            "key_value": (BRANCH_WIDTH, 2 * BRANCH_WIDTH),
            "expand": (BRANCH_WIDTH, BRANCH_FEED_FORWARD_WIDTH),
            "contract": (BRANCH_FEED_FORWARD_WIDTH, BRANCH_WIDTH),
        }
        super().__init__(
            Layer(BRANCH_WIDTH, lambda name: nn.Linear(*shapes.get(name, (BRANCH_WIDTH, BRANCH_WIDTH))))
            for _ in range(layer_count)
        )

    def forward(self, states: Tensor, attention_mask: Tensor) -> Tensor:
        rows = torch.arange(len(states))
        for layer in self:
            states = layer(states, rows, attention_mask)
        return states


class PhoneticEncoder(nn.Module):
    """Contextualizes per-character pinyin embeddings."""

    def __init__(self) -> None:
        super().__init__()
        self.places = nn.Parameter(torch.randn(MAX_SEQUENCE_LENGTH, BRANCH_WIDTH) * 0.1)  # position embeddings
        self.layers = Transformer(PHONETIC_LAYER_COUNT)

    def forward(self, pinyin_embeddings: Tensor, attention_mask: Tensor) -> Tensor:
        phonetic_states: Tensor = self.layers(
            (pinyin_embeddings + self.places[: attention_mask.shape[1]]).flatten(0, 1), attention_mask
        )
        return phonetic_states


class Realise(PlainBert):
    new_parameter_prefixes = (*PlainBert.new_parameter_prefixes, "from_", "gate", "narrow", "fusion")

    def __init__(self, frozen: Tensors, confusion_sets: Tensor, channel: Channel) -> None:
        super().__init__(frozen, confusion_sets, channel)
        # Per-token outputs of the pretrained pinyin GRU and glyph ResNet.
        self.readings = nn.Parameter(torch.zeros(len(self.tokens), BRANCH_WIDTH), requires_grad=False)
        self.shapes = nn.Parameter(torch.zeros(len(self.tokens), BRANCH_WIDTH), requires_grad=False)
        self.sound = PhoneticEncoder()
        self.from_sound, self.from_shape = (
            create_zero_linear(BRANCH_WIDTH, WIDTH),
            create_zero_linear(BRANCH_WIDTH, WIDTH),
        )
        self.gate = create_zero_linear(4 * WIDTH, 3)
        self.gate.bias.data[0] = 3  # the semantic gate starts almost fully open
        self.narrow, self.from_fusion = nn.Linear(WIDTH, BRANCH_WIDTH), create_zero_linear(BRANCH_WIDTH, WIDTH)
        self.narrow_norm = nn.LayerNorm(BRANCH_WIDTH, NORM_EPSILON)
        self.fusion = Transformer(FUSION_LAYER_COUNT)

    def compute_last_states(self, batch: Batch) -> Tensor:
        tokens, attention_mask = self.get_embedding_ids(batch.source_ids), batch.attention_mask
        semantic_states = super().compute_last_states(batch)
        phonetic_states = self.from_sound(self.sound(F.embedding(tokens, self.readings), attention_mask))
        glyph_states = self.from_shape(F.embedding(tokens.flatten(), self.shapes))
        mean = (attention_mask / attention_mask.sum(1, True))[:, None] @ semantic_states.unflatten(0, tokens.shape)
        mean = mean.expand(*tokens.shape, -1).flatten(0, 1)
        gates = self.gate(torch.cat([semantic_states, phonetic_states, glyph_states, mean], 1)).sigmoid().split(1, 1)
        gated_sum = gates[0] * semantic_states + gates[1] * phonetic_states + gates[2] * glyph_states
        # The fusion Transformer is narrower than the state, so its output is added as a residual.
        fused: Tensor = gated_sum + self.from_fusion(
            self.fusion(self.narrow_norm(self.narrow(gated_sum)), attention_mask)
        )
        return fused
