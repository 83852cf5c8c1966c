"""The graph that merges an adapter into its frozen matrix at load time.

The download holds 2.6-bit weights and small adapters; after merging, each projection is one int8 matmul.
Input and output names match the tensor name suffixes in the weight files.
"""

import numpy as np
from onnx import TensorProto

from .bert import ADAPTER_RANK
from .graph import Graph, Signature

MAX_QUANTIZED_WEIGHT = 63  # x86 kernels accumulate pairs of products in 16 bits, which larger weights could overflow

MATRIX: Signature = {"levels": (TensorProto.INT8, ["in", "out"]), "scale": (TensorProto.FLOAT, ["out"])}
ADAPTER: Signature = {
    "down.levels": (TensorProto.INT8, [ADAPTER_RANK, "in"]),
    "down.scale": (TensorProto.FLOAT, [ADAPTER_RANK, 1]),
    "up.levels": (TensorProto.INT8, [ADAPTER_RANK, "out"]),
    "up.scale": (TensorProto.FLOAT, [ADAPTER_RANK, 1]),
}


def build_merge_graph() -> bytes:
    g = Graph([])
    down, up = (g.op("Mul", g.cast_to_float(f"{part}.levels"), f"{part}.scale") for part in ("down", "up"))
    merged = g.op("Gemm", down, g.op("Div", up, "scale"), g.cast_to_float("levels"), transA=1)
    column_maxima = g.op("ReduceMax", g.op("Abs", merged), g.constant([0]), keepdims=0)
    column_scales = g.op("Div", column_maxima, g.constant(MAX_QUANTIZED_WEIGHT, np.float32))
    one, zero = g.constant(1, np.float32), g.constant(0, np.int8)
    g.op("QuantizeLinear", g.op("Div", merged, column_scales), one, zero, output="merged.levels")
    g.op("Mul", "scale", column_scales, output="merged.scale")
    return g.serialize(MATRIX | ADAPTER, {f"merged.{name}": spec for name, spec in MATRIX.items()})
