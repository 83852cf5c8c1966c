"""Quantizes BERT-base to about 2.6 bits per weight with GPTQ, and writes the frozen encoder."""

import random
from collections.abc import Iterator
from pathlib import Path

import safetensors.torch
import torch
from huggingface_hub import hf_hub_download
from torch import Tensor
from torch.nn import functional as F

from .bert import FROZEN_WEIGHT_PATHS, HEAD_COUNT, LAYER_COUNT, NORM_EPSILON, WIDTH
from .files import ASSET_DIRECTORY, WORK_DIRECTORY, Tensors, read_json, write_tensors

BASE_MODEL = "google-bert/bert-base-chinese"
MATRIX_STEP = 0.73  # quantization step, in standard deviations of the row
EMBEDDING_STEP = 0.13
DAMPING = 0.05
BLOCK_SIZE = 128
CALIBRATION_SENTENCE_COUNT = 600
CALIBRATION_LENGTH = 40
MAX_POSITIONS = 160


def quantize_rows(weight: Tensor, step: float) -> tuple[Tensor, Tensor]:
    """Round-to-nearest quantization. Returns int8 weights and per-row scales."""
    scale = weight.std(1) * step
    return (weight / scale[:, None]).round().clamp(-127, 127).to(torch.int8), scale


def quantize_gptq(weight: Tensor, inputs: Tensor) -> tuple[Tensor, Tensor]:
    """Quantizes column by column, propagating each column's error to the remaining columns."""
    hessian = inputs.T @ inputs  # [in, in]
    order = hessian.diagonal().argsort(descending=True)
    hessian = hessian[order][:, order]
    hessian.diagonal().add_(DAMPING * hessian.diagonal().mean())
    inverse = torch.cholesky_inverse(torch.linalg.cholesky(hessian))
    cholesky_factor = torch.linalg.cholesky(inverse, upper=True)

    scale = weight.std(1) * MATRIX_STEP
    columns = (weight / scale[:, None]).T[order].contiguous()  # [in, out]
    for start in range(0, len(columns), BLOCK_SIZE):
        end = min(start + BLOCK_SIZE, len(columns))
        errors = torch.empty_like(columns[start:end])
        for i in range(start, end):
            quantized = columns[i].round().clamp(-127, 127)
            errors[i - start] = (columns[i] - quantized) / cholesky_factor[i, i]
            columns[i] = quantized
            columns[i + 1 : end].addr_(cholesky_factor[i, i + 1 : end], errors[i - start], alpha=-1)
        columns[end:] -= cholesky_factor[start:end, end:].T @ errors
    return columns[order.argsort()].T.to(torch.int8), scale


class Quantizer:
    """Runs BERT on calibration text, quantizing each matrix before it is applied."""

    def __init__(self, bert: Tensors) -> None:
        self.bert = bert
        self.frozen: Tensors = {}  # the quantized weights
        self.initial: Tensors = {}  # initial values of the trainable parameters

    def linear(self, x: Tensor, name: str, *sources: str) -> Tensor:
        weight = torch.cat([self.bert[f"{source}.weight"] for source in sources])
        bias = torch.cat([self.bert[f"{source}.bias"] for source in sources])
        quantized_weights, scale = quantize_gptq(weight, x.flatten(0, 1))
        self.frozen |= {f"{name}.levels": quantized_weights.T, f"{name}.scale": scale}  # [in, out], as ONNX
        self.initial[f"{name}.bias"] = bias
        return F.linear(x, quantized_weights * scale[:, None], bias)

    def norm(self, x: Tensor, name: str, source: str) -> Tensor:
        weight, bias = (self.bert[f"{source}.LayerNorm.{part}"] for part in ("gamma", "beta"))
        self.initial |= {f"{name}.weight": weight, f"{name}.bias": bias}
        return F.layer_norm(x, (WIDTH,), weight, bias, NORM_EPSILON)

    def embed(self, ids: Tensor, rows: list[int]) -> Tensor:
        format_key = "bert.embeddings.{}_embeddings.weight".format
        quantized_weights, scale = quantize_rows(self.bert[format_key("word")][rows], EMBEDDING_STEP)
        positions = self.bert[format_key("position")][:MAX_POSITIONS] + self.bert[format_key("token_type")][0]
        self.frozen |= {"tokens.levels": quantized_weights, "tokens.scale": scale, "positions": positions.half()}
        x = (quantized_weights * scale[:, None])[ids] + positions[: ids.shape[1]]
        return self.norm(x, "norm", "bert.embeddings")

    def layer(self, x: Tensor, index: int) -> Tensor:
        name, source = f"layers.{index}", f"bert.encoder.layer.{index}"
        attention = f"{source}.attention"
        query = self.linear(x, f"{name}.query", f"{attention}.self.query")
        keys_and_values = self.linear(x, f"{name}.key_value", f"{attention}.self.key", f"{attention}.self.value")
        q, k, v = (t.unflatten(2, (HEAD_COUNT, -1)).transpose(1, 2) for t in (query, *keys_and_values.chunk(2, 2)))
        attention_output = F.scaled_dot_product_attention(q, k, v).transpose(1, 2).flatten(2)
        x = x + self.linear(attention_output, f"{name}.output", f"{attention}.output.dense")
        x = self.norm(x, f"{name}.attention_norm", f"{attention}.output")
        intermediate = F.gelu(self.linear(x, f"{name}.expand", f"{source}.intermediate.dense"))
        x = x + self.linear(intermediate, f"{name}.contract", f"{source}.output.dense")
        return self.norm(x, f"{name}.final_norm", f"{source}.output")

    def copy_head(self, x: Tensor, rows: list[int]) -> None:
        source = "cls.predictions.transform"
        self.norm(x, "head_norm", source)
        self.initial |= {f"transform.{p}": self.bert[f"{source}.dense.{p}"] for p in ("weight", "bias")}
        self.initial["token_bias"] = self.bert["cls.predictions.bias"][rows]


def sample_calibration_ids(ids: dict[str, int]) -> Iterator[list[int]]:
    """Yields sentences of all genres, truncated to CALIBRATION_LENGTH. Skips those that need normalization."""
    sentences: list[str] = []
    for path in sorted((WORK_DIRECTORY / "text" / "ranker").iterdir()):
        truncated = (line[:CALIBRATION_LENGTH] for line in path.read_text("utf-8").split("\n"))
        sentences += [s for s in truncated if len(s) == CALIBRATION_LENGTH and set(s) <= ids.keys()]
    for sentence in random.Random(0).sample(sentences, CALIBRATION_SENTENCE_COUNT):
        yield [ids[token] for token in ("[CLS]", *sentence, "[SEP]")]


def get_shard_path(name: str) -> Path:
    """Shards the layers across files, to stay within the file size limits of static hosts."""
    layer = int(name.split(".")[1]) if name.startswith("layers.") else 0
    return FROZEN_WEIGHT_PATHS[layer * len(FROZEN_WEIGHT_PATHS) // LAYER_COUNT]


@torch.no_grad()
def main() -> None:
    base_vocabulary = Path(hf_hub_download(BASE_MODEL, "vocab.txt")).read_text("utf-8").split("\n")
    base_token_ids = {token: row for row, token in enumerate(base_vocabulary)}
    vocabulary_file = read_json(ASSET_DIRECTORY / "tables" / "vocabulary.json.bin")
    tokens = vocabulary_file["tokens"][: vocabulary_file["embeddedCount"]]
    rows = [base_token_ids[token] for token in tokens]

    quantizer = Quantizer(safetensors.torch.load_file(hf_hub_download(BASE_MODEL, "model.safetensors")))
    ids = {token: i for i, token in enumerate(tokens)}
    x = quantizer.embed(torch.tensor(list(sample_calibration_ids(ids))), rows)
    for index in range(LAYER_COUNT):
        x = quantizer.layer(x, index)
    quantizer.copy_head(x, rows)

    for path in FROZEN_WEIGHT_PATHS:
        write_tensors(path, {name: t for name, t in quantizer.frozen.items() if get_shard_path(name) == path})
    write_tensors(WORK_DIRECTORY / "untrained.bin", quantizer.initial)


if __name__ == "__main__":
    main()
