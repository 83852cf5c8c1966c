"""Dynamic Connected Networks (Wang et al. 2021): pinyin-enhanced candidates, and transition scores between them."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from training.bert import NORM_EPSILON, SYLLABLE_COUNT, WIDTH
from training.encoder_graph import MASKED_LOGIT, TOP_K
from training.examples import Channel
from training.files import Tensors

from .plain_bert import Batch, PlainBert, create_zero_linear

PHONETIC_WIDTH, PAIR_WIDTH = 128, 64  # both are 768 in the paper
EMBEDDING_GAIN = 20.0  # BERT's embeddings have about 1/20 of the magnitude of its hidden states
STATE_STANDARD_DEVIATION = 0.71  # of the last layer's states, which the head expects


class PairScorer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Linear(WIDTH, PAIR_WIDTH)
        self.key, self.value = nn.Linear(WIDTH, PAIR_WIDTH), nn.Linear(WIDTH, PAIR_WIDTH)
        self.attention_norm = nn.LayerNorm(PAIR_WIDTH, NORM_EPSILON)
        # W[p; q] is split in two, so that the matmuls run per candidate instead of per pair.
        self.left, self.right = nn.Linear(PAIR_WIDTH, PAIR_WIDTH), nn.Linear(PAIR_WIDTH, PAIR_WIDTH)
        self.norm = nn.LayerNorm(PAIR_WIDTH, NORM_EPSILON)
        self.score = nn.Linear(PAIR_WIDTH, 1)
        nn.init.zeros_(self.score.weight)

    def build_embedding_table(self, tokens: Tensor) -> Tensor:
        embedded: Tensor = self.embedding(tokens * EMBEDDING_GAIN)
        return embedded

    def forward(self, states: Tensor, candidates: Tensor, tokens: Tensor) -> Tensor:
        """[batch, length - 1, candidates, the next position's candidates]"""
        embedded = F.embedding(candidates, self.build_embedding_table(tokens))
        keys, values = (torch.stack([x[:, :-1], x[:, 1:]], 2) for x in (self.key(states), self.value(states)))

        def attend(queries: Tensor) -> Tensor:
            attention_output: Tensor = self.attention_norm(
                queries + (queries @ keys.mT * PAIR_WIDTH**-0.5).softmax(3) @ values
            )
            return attention_output

        left, right = self.left(attend(embedded[:, :-1])), self.right(attend(embedded[:, 1:]))
        scores: Tensor = self.score(self.norm(F.gelu(left[:, :, :, None] + right[:, :, None])))
        return scores[..., 0]


def compute_lattice_loss(emissions: Tensor, transition_scores: Tensor, attention_mask: Tensor) -> Tensor:
    """Returns the negative log-likelihood of the path through each position's last candidate, summed over the batch."""
    paths = emissions[:, 0]
    for step, is_unpadded in zip(
        (transition_scores + emissions[:, 1:, None]).unbind(1), attention_mask[:, 1:].unbind(1), strict=True
    ):
        paths = torch.where(is_unpadded[:, None], (paths[..., None] + step).logsumexp(1), paths)
    return (
        paths.logsumexp(1).sum()
        - emissions[attention_mask][:, -1].sum()
        - transition_scores[..., -1, -1][attention_mask[:, 1:]].sum()
    )


class Dcn(PlainBert):
    new_parameter_prefixes = (*PlainBert.new_parameter_prefixes, "sounds", "convolution", "sound_norm", "pairs")

    def __init__(self, frozen: Tensors, confusion_sets: Tensor, channel: Channel) -> None:
        super().__init__(frozen, confusion_sets, channel)
        self.sounds = nn.Parameter(torch.randn(SYLLABLE_COUNT, PHONETIC_WIDTH))
        self.convolution = create_zero_linear(3 * PHONETIC_WIDTH, WIDTH)
        self.sound_norm = nn.LayerNorm(WIDTH, NORM_EPSILON)
        self.pairs = PairScorer()
        nn.init.constant_(self.sound_norm.weight, STATE_STANDARD_DEVIATION)

    def compute_scores(self, states: Tensor, batch: Batch) -> Tensor:
        # Boundary tokens have syllable 0, so zero padding is consistent with them.
        windows = F.pad(self.channel.syllables[batch.source_ids], (1, 1)).unfold(1, 3, 1)
        phonetic_states = self.convolution(F.embedding(windows, self.sounds).flatten(2).flatten(0, 1))
        return super().compute_scores(self.sound_norm(states + phonetic_states), batch)

    def compute_correction_loss(self, states: Tensor, batch: Batch) -> Tensor:
        """The lattice holds each position's top candidates, followed by the target token."""
        target_ids = self.get_embedding_ids(batch.target_ids)
        scores = self.compute_scores(states, batch).unflatten(0, target_ids.shape)
        top_ids = scores.detach().topk(TOP_K).indices
        candidates = torch.cat([top_ids, target_ids[..., None]], 2)
        is_duplicate = F.pad(top_ids == target_ids[..., None], (0, 1))
        emissions = scores.gather(2, candidates).masked_fill(is_duplicate, MASKED_LOGIT)
        transition_scores = self.pairs(states.unflatten(0, target_ids.shape), candidates, self.tokens)
        return compute_lattice_loss(emissions, transition_scores, batch.attention_mask) / batch.attention_mask.sum()
