"""Forward and backward matrix multiplication by a frozen int8 matrix."""

from typing import Any

import torch
from torch import Tensor, nn


class Int8Kernel:
    """Computes x @ quantized_weights * scale with int8 CPU kernels, which are twice as fast as float32."""

    def __init__(self, quantized_weights: Tensor, scale: Tensor) -> None:
        # Without an input shape hint, oneDNN repacks the matrix on every call.
        self.packed = torch.ops.onednn.qlinear_prepack(quantized_weights.T.contiguous(), [512, len(quantized_weights)])
        self.scale = scale
        self.zero_points = torch.zeros(len(scale), dtype=torch.long)

    def __call__(self, x: Tensor) -> Tensor:
        """Quantizes `x` with per-row scales, as the WASM graph does.

        Gradients also need per-row scales: at an error they are thousands of times larger than elsewhere.
        """
        row_scales = torch.maximum(x.amax(1, True), -x.amin(1, True)).clamp_min_(1e-30) / 127
        output: Tensor = torch.ops.onednn.qlinear_pointwise(
            (x / row_scales).add_(128.5).to(torch.uint8), 1.0, 128, self.packed, self.scale, self.zero_points,
            None, 1.0, 0, torch.float32, "none", [], "",
        )  # fmt: skip
        return output.mul_(row_scales)


class Int8MatMul(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, matrix: "FrozenLinear") -> Tensor:
        ctx.matrix = matrix
        return matrix.kernel(x)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return ctx.matrix.transposed_kernel(gradients[0] * ctx.matrix.scale), None


class FrozenLinear(nn.Module):
    """Computes x @ quantized_weights * scale, where `quantized_weights` is a frozen int8 [in, out] matrix."""

    def __init__(self, quantized_weights: Tensor, scale: Tensor) -> None:
        super().__init__()
        self.scale = scale
        if quantized_weights.is_cuda:
            self.weight = quantized_weights * scale
        else:
            self.kernel = Int8Kernel(quantized_weights, scale)
            self.transposed_kernel = Int8Kernel(quantized_weights.T, torch.ones(len(quantized_weights)))

    def forward(self, x: Tensor) -> Tensor:
        output: Tensor = x @ self.weight if x.is_cuda else Int8MatMul.apply(x, self)
        return output
