"""The frozen, quantized BERT with its low-rank adapters and masked-LM head."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .files import ASSET_DIRECTORY, Tensors, read_tensors
from .frozen_linear import FrozenLinear

LAYER_COUNT, WIDTH, HEAD_COUNT = 12, 768, 12
HEAD_WIDTH = WIDTH // HEAD_COUNT
ADAPTER_RANK = 16
SYLLABLE_COUNT = 448  # at least the number of toneless syllables
NORM_EPSILON = 1e-12
PRETRAINED_LEARNING_RATE_RATIO = 0.15  # learning rate multiplier for pretrained parameters
FROZEN_WEIGHT_PATHS = [ASSET_DIRECTORY / "standard" / f"encoder-{part}.bin" for part in (1, 2, 3)]


def load_frozen_weights(device: str = "cpu") -> Tensors:
    return {name: t.to(device) for path in FROZEN_WEIGHT_PATHS for name, t in read_tensors(path).items()}


class AdaptedLinear(nn.Module):
    def __init__(self, frozen: Tensors, name: str) -> None:
        super().__init__()
        input_width, output_width = frozen[f"{name}.levels"].shape
        self.frozen = FrozenLinear(frozen[f"{name}.levels"], frozen[f"{name}.scale"])
        self.down = nn.Parameter(torch.randn(ADAPTER_RANK, input_width) / (3 * input_width) ** 0.5)
        self.up = nn.Parameter(torch.zeros(ADAPTER_RANK, output_width))
        self.bias = nn.Parameter(torch.zeros(output_width))

    def forward(self, x: Tensor) -> Tensor:
        # Folding the bias into the adapter's matmul saves one pass over the output, forward and backward.
        low_rank = F.pad(F.linear(x, self.down), (0, 1), value=1.0)
        output: Tensor = self.frozen(x)
        return output.addmm_(low_rank, torch.cat([self.up, self.bias[None]]))


class Layer(nn.Module):
    """A Transformer layer. `create_linear` builds each projection from its name."""

    def __init__(self, width: int, create_linear: Callable[[str], nn.Module]) -> None:
        super().__init__()
        self.query = create_linear("query")
        self.key_value = create_linear("key_value")
        self.output = create_linear("output")
        self.expand = create_linear("expand")
        self.contract = create_linear("contract")
        self.attention_norm = nn.LayerNorm(width, NORM_EPSILON)
        self.final_norm = nn.LayerNorm(width, NORM_EPSILON)

    def forward(self, states: Tensor, rows: Tensor, attention_mask: Tensor) -> Tensor:
        """Updates `rows` of `states` [batch * length, width]. The other rows only supply keys and values."""
        x = states.index_select(0, rows)
        queries = states.new_zeros(states.shape).index_copy(0, rows, self.query(x))
        q, k, v = (
            t.reshape(*attention_mask.shape, -1, HEAD_WIDTH).transpose(1, 2)
            for t in (queries, *self.key_value(states).chunk(2, 1))
        )
        attention_output = F.scaled_dot_product_attention(q, k, v, attention_mask[:, None, None, :])
        attention_output = attention_output.transpose(1, 2).reshape(states.shape).index_select(0, rows)
        x = self.attention_norm(x + self.output(attention_output))
        x = self.final_norm(x + self.contract(F.gelu(self.expand(x))))
        return states.index_copy(0, rows, x)


def create_adapted_layer(frozen: Tensors, index: int) -> Layer:
    return Layer(WIDTH, lambda name: AdaptedLinear(frozen, f"layers.{index}.{name}"))


class Bert(nn.Module):
    """Parameter names here and in subclasses are the tensor names in the weight files, so they cannot change."""

    def __init__(self, frozen: Tensors) -> None:
        super().__init__()
        quantized_weights, scale = frozen["tokens.levels"], frozen["tokens.scale"]
        self.tokens = quantized_weights * scale[:, None]
        self.positions = frozen["positions"].float()
        self.norm = nn.LayerNorm(WIDTH, NORM_EPSILON)
        self.layers = nn.ModuleList(create_adapted_layer(frozen, index) for index in range(LAYER_COUNT))
        self.transform = nn.Linear(WIDTH, WIDTH)
        self.head_norm = nn.LayerNorm(WIDTH, NORM_EPSILON)
        self.tied_output = FrozenLinear(quantized_weights.T, scale)
        self.token_bias = nn.Parameter(torch.zeros(len(quantized_weights)))
        self.keep = nn.Linear(WIDTH, 1)  # added to the source token's logit
        nn.init.zeros_(self.keep.weight)

    def embed(self, tokens: Tensor, extra_embeddings: Tensor | float = 0) -> Tensor:
        """[batch * length, width]"""
        states: Tensor = self.norm(self.tokens[tokens] + extra_embeddings + self.positions[: tokens.shape[1]])
        return states.flatten(0, 1)

    def compute_logits(self, x: Tensor) -> Tensor:
        logits: Tensor = self.tied_output(self.head_norm(F.gelu(self.transform(x)))) + self.token_bias
        return logits


def create_optimizer(model: Bert, learning_rate: float, new_prefixes: tuple[str, ...]) -> torch.optim.Optimizer:
    """Adapters and parameters matching `new_prefixes` use the full `learning_rate`; the rest use a fraction."""
    groups: dict[float, list[Tensor]] = {1.0: [], PRETRAINED_LEARNING_RATE_RATIO: []}
    for name, parameter in model.named_parameters():
        is_new = name.endswith((".down", ".up")) or name.startswith(("keep", *new_prefixes))
        groups[1.0 if is_new else PRETRAINED_LEARNING_RATE_RATIO].append(parameter)
    parameter_groups = [{"params": group, "lr": ratio * learning_rate} for ratio, group in groups.items()]
    return torch.optim.AdamW(parameter_groups, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
