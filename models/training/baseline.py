"""Builds the benchmark's baseline: BERT-base with its full masked-LM head, dynamically quantized to int8."""

import shutil
import tempfile
from pathlib import Path

import numpy as np
import safetensors.numpy
from huggingface_hub import hf_hub_download
from onnx import TensorProto, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic  # type: ignore[import-untyped]

from .bert import HEAD_COUNT, LAYER_COUNT, NORM_EPSILON, WIDTH
from .files import WORK_DIRECTORY
from .graph import Graph
from .quantize import BASE_MODEL

OUTPUT_DIRECTORY = WORK_DIRECTORY / "baseline"


class BaselineGraph(Graph):
    """The masked language model in the standard export layout, for one unpadded sentence."""

    def __init__(self) -> None:
        super().__init__([])
        self.weights = safetensors.numpy.load_file(hf_hub_download(BASE_MODEL, "model.safetensors"))

    def add_weight(self, name: str, transposed: bool = False) -> str:
        key = f"{name}.transposed" * transposed or name
        self.constants.append(numpy_helper.from_array(self.weights[name].T if transposed else self.weights[name], key))
        return key

    def dense(self, x: str, name: str) -> str:
        return self.op(
            "Add", self.op("MatMul", x, self.add_weight(f"{name}.weight", True)), self.add_weight(f"{name}.bias")
        )

    def norm(self, x: str, name: str) -> str:
        gain, bias = self.add_weight(f"{name}.LayerNorm.gamma"), self.add_weight(f"{name}.LayerNorm.beta")
        return self.op("LayerNormalization", x, gain, bias, epsilon=NORM_EPSILON)

    def layer(self, x: str, name: str) -> str:
        query, key, value = (
            self.op(
                "Transpose",
                self.reshape(self.dense(x, f"{name}.attention.self.{part}"), 1, -1, HEAD_COUNT, WIDTH // HEAD_COUNT),
                perm=order,
            )
            for part, order in (("query", [0, 2, 1, 3]), ("key", [0, 2, 3, 1]), ("value", [0, 2, 1, 3]))
        )
        scores = self.op("Mul", self.op("MatMul", query, key), self.constant((WIDTH / HEAD_COUNT) ** -0.5, np.float32))
        attention_output = self.op("Transpose", self.op("MatMul", self.op("Softmax", scores), value), perm=[0, 2, 1, 3])
        attended = self.dense(self.reshape(attention_output, 1, -1, WIDTH), f"{name}.attention.output.dense")
        x = self.norm(self.op("Add", attended, x), f"{name}.attention.output")
        intermediate = self.op("Gelu", self.dense(x, f"{name}.intermediate.dense"))
        return self.norm(self.op("Add", self.dense(intermediate, f"{name}.output.dense"), x), f"{name}.output")

    def build(self) -> bytes:
        format_key = "bert.embeddings.{}_embeddings.weight".format
        x = self.op("Gather", self.add_weight(format_key("word")), "tokens")
        x = self.op("Add", x, self.op("Gather", self.add_weight(format_key("position")), "position_ids"))
        x = self.op("Add", x, self.op("Gather", self.add_weight(format_key("token_type")), self.constant(0)))
        x = self.norm(x, "bert.embeddings")
        for index in range(LAYER_COUNT):
            x = self.layer(x, f"bert.encoder.layer.{index}")
        x = self.norm(self.op("Gelu", self.dense(x, "cls.predictions.transform.dense")), "cls.predictions.transform")
        logits = self.op("MatMul", x, self.add_weight(format_key("word"), True))
        self.op("Add", logits, self.add_weight("cls.predictions.bias"), output="logits")
        ids: tuple[int, list[str | int]] = (TensorProto.INT32, [1, "length"])
        return self.serialize(
            {"tokens": ids, "position_ids": ids}, {"logits": (TensorProto.FLOAT, [1, "length", "vocabulary"])}
        )


def main() -> None:
    OUTPUT_DIRECTORY.mkdir(parents=True, exist_ok=True)
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copyfile(hf_hub_download(BASE_MODEL, name), OUTPUT_DIRECTORY / name)
    with tempfile.TemporaryDirectory() as temporary_directory:
        float_path, quantized_path = Path(temporary_directory, "floats.onnx"), Path(temporary_directory, "int8.onnx")
        float_path.write_bytes(BaselineGraph().build())
        quantize_dynamic(float_path, quantized_path, weight_type=QuantType.QInt8)
        shutil.move(quantized_path, OUTPUT_DIRECTORY / "model.onnx")


if __name__ == "__main__":
    main()
