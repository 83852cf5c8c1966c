"""An ONNX graph builder that references weights in safetensors files as external data."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from .files import read_gzip

OPSET, IR_VERSION = 20, 10
ONNX_DTYPES = {"I8": TensorProto.INT8, "F16": TensorProto.FLOAT16, "F32": TensorProto.FLOAT}

Signature = dict[str, tuple[int, list[str | int]]]  # name: element type, shape


def read_external_tensors(path: Path) -> dict[str, TensorProto]:
    """Returns each tensor of a gzipped safetensors file as external data at its uncompressed offset."""
    contents = read_gzip(path)
    data_start = 8 + int.from_bytes(contents[:8], "little")
    tensors = {}
    for name, entry in json.loads(contents[8:data_start]).items():
        start, end = entry["data_offsets"]
        external_data = {"location": path.name, "offset": data_start + start, "length": end - start}
        tensors[name] = TensorProto(
            name=name,
            dims=entry["shape"],
            data_type=ONNX_DTYPES[entry["dtype"]],
            data_location=TensorProto.EXTERNAL,
            external_data=[{"key": key, "value": str(value)} for key, value in external_data.items()],
        )
    return tensors


class Graph:
    """Each method adds nodes and returns an output name. `op` follows the `g.op` convention of torch.onnx."""

    def __init__(self, weight_files: Sequence[Path]) -> None:
        self.stored_tensors = {name: t for path in weight_files for name, t in read_external_tensors(path).items()}
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.output_cache: dict[str, str] = {}  # deduplicates identical nodes and constants

    def op(self, op_type: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        key = repr((op_type, inputs, output, attributes))
        if key not in self.output_cache:
            self.output_cache[key] = output = output or f"{op_type}_{len(self.nodes)}"
            self.nodes.append(helper.make_node(op_type, inputs, [output], output, **attributes))
        return self.output_cache[key]

    def constant(self, value: object, dtype: type = np.int64) -> str:
        key = repr((value, dtype))
        if key not in self.output_cache:
            self.output_cache[key] = f"constant_{len(self.constants)}"
            self.constants.append(numpy_helper.from_array(np.array(value, dtype), self.output_cache[key]))
        return self.output_cache[key]

    def top_k(self, x: str, count: int, values: str, indices: str) -> str:
        """Adds a row-wise TopK whose outputs are named `values` and `indices`, and returns `indices`."""
        self.nodes.append(helper.make_node("TopK", [x, self.constant([count])], [values, indices]))
        return indices

    def cast_to_float(self, x: str) -> str:
        return self.op("Cast", x, to=TensorProto.FLOAT)

    def reshape(self, x: str, *shape: int, output: str = "") -> str:
        return self.op("Reshape", x, self.constant(shape), output=output)

    def transpose(self, x: str, *order: int) -> str:
        return self.op("Transpose", x, perm=order)

    def serialize(self, inputs: Signature, outputs: Signature) -> bytes:
        used = {name for node in self.nodes for name in node.input}
        graph = helper.make_graph(
            self.nodes,
            "encoder",
            [helper.make_tensor_value_info(name, *spec) for name, spec in inputs.items() if name in used],
            [helper.make_tensor_value_info(name, *spec) for name, spec in outputs.items()],
            [tensor for tensor in (*self.stored_tensors.values(), *self.constants) if tensor.name in used],
        )
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
        return bytes(model.SerializeToString())
