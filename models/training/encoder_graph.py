"""`Encoder` as ONNX graphs: one for each backend and precision, all using the same merged weights."""

from abc import ABC, abstractmethod

import numpy as np
from onnx import TensorProto

from .bert import HEAD_COUNT, HEAD_WIDTH, LAYER_COUNT, NORM_EPSILON, WIDTH
from .encoder import GATE_LAYERS
from .graph import Graph, Signature

TOP_K = 8
FIRST_SPARSE_LAYER = 6  # from this layer on, about 10% of the rows are active
CHANNEL_WIDTH = 256
MASKED_LOGIT = -1e4

# A row is one token of one sentence. Attention gathers the rows into a padded [sentences, length] layout.
INPUTS: Signature = {
    "token_ids": (TensorProto.INT32, ["rows"]),
    "syllable_ids": (TensorProto.INT32, ["rows"]),
    "position_ids": (TensorProto.INT32, ["rows"]),
    "gate_bias": (TensorProto.FLOAT, ["rows", len(GATE_LAYERS)]),
    "candidate_ids": (TensorProto.INT32, ["rows", CHANNEL_WIDTH]),
    "log_priors": (TensorProto.FLOAT, ["rows", CHANNEL_WIDTH]),
    "padded_to_row": (TensorProto.INT32, ["sentences", "length"]),
    "row_to_padded": (TensorProto.INT32, ["rows"]),
    "attention_bias": (TensorProto.FLOAT, ["sentences", 1, 1, "length"]),  # masks the padding
}
OUTPUTS: Signature = {
    "error_logits": (TensorProto.FLOAT, ["rows", len(GATE_LAYERS)]),  # each gate's log-odds of an error
    "is_active": (TensorProto.FLOAT, ["rows", 1]),  # 1 if the row passed every gate
    "log_odds": (TensorProto.FLOAT, ["scored", TOP_K]),  # relative to keeping the source token
    "candidate_indices": (TensorProto.INT64, ["scored", TOP_K]),  # into the candidates after the source token
    "best_alternative_id": (TensorProto.INT64, ["scored", 1]),  # the highest logit except the source token's
    # Without priors: that of the best alternative, and that of all alternatives combined.
    "alternative_log_odds": (TensorProto.FLOAT, ["scored", 2]),
}


class EncoderGraph(Graph, ABC):
    """Subclasses implement quantized matrix multiplication and the selection of active rows."""

    compute_dtype: int = TensorProto.FLOAT
    is_active = min_gate_score = ""  # [rows, 1]; set by the first gate

    @abstractmethod
    def matmul(self, x: str, quantized_weights: str, scale: str) -> str: ...

    @abstractmethod
    def gather_token_embeddings(self) -> str: ...

    @abstractmethod
    def select_active_rows(self, x: str) -> str:
        """Returns the rows of `x` that the next layer computes."""

    @abstractmethod
    def update_active_rows(self, states: str, rows: str) -> str:
        """Returns `states` with its active rows replaced by `rows`."""

    def cast_to_compute_dtype(self, x: str) -> str:
        """Casts `x` to `compute_dtype`. For weights, the runtime folds the cast at load time."""
        return x if self.compute_dtype == TensorProto.FLOAT else self.op("Cast", x, to=self.compute_dtype)

    def cast_to_float32(self, x: str) -> str:
        """Casts `x` from `compute_dtype` to float32."""
        return x if self.compute_dtype == TensorProto.FLOAT else self.cast_to_float(x)

    def gelu(self, x: str, bias: str) -> str:
        return self.op("BiasGelu", x, self.cast_to_compute_dtype(bias), domain="com.microsoft")

    def dequantize(self, name: str) -> str:
        return self.op("Mul", self.cast_to_float(f"{name}.levels"), f"{name}.scale")

    def project(self, x: str, name: str) -> str:
        """Multiplies `x` by the merged frozen matrix `name`, or else by the fully trained one."""
        if f"{name}.levels" in self.stored_tensors:
            return self.matmul(x, f"{name}.levels", f"{name}.scale")
        return self.op("MatMul", x, self.cast_to_compute_dtype(self.op("Transpose", self.dequantize(f"{name}.weight"))))

    def dense(self, x: str, name: str) -> str:
        return self.op("Add", self.project(x, name), self.cast_to_compute_dtype(f"{name}.bias"))

    def norm(self, x: str, name: str) -> str:
        weight, bias = self.cast_to_compute_dtype(f"{name}.weight"), self.cast_to_compute_dtype(f"{name}.bias")
        return self.op("LayerNormalization", x, weight, bias, epsilon=NORM_EPSILON)

    def slice_columns(self, x: str, start: int, end: int) -> str:
        return self.op("Slice", x, *(self.constant([value]) for value in (start, end, -1)))

    def split_heads(self, x: str, width: int) -> str:
        """[sentences, heads, length, head width]"""
        padded = self.reshape(self.op("Gather", x, "padded_to_row"), 0, 0, width // HEAD_WIDTH, HEAD_WIDTH)
        return self.transpose(padded, 0, 2, 1, 3)

    def attend(self, active_queries: str, states: str, name: str) -> str:
        """Returns the attention output of `active_queries` over the keys and values of all `states`."""
        [width] = self.stored_tensors[f"{name}.query.bias"].dims
        # The queries of inactive rows are unused, but must be finite.
        queries, keys_and_values = (
            self.update_active_rows(states, active_queries),
            self.dense(states, f"{name}.key_value"),
        )
        keys = self.transpose(self.split_heads(self.slice_columns(keys_and_values, 0, width), width), 0, 1, 3, 2)
        scale = self.cast_to_compute_dtype(self.constant(HEAD_WIDTH**-0.5, np.float32))
        scores = self.op("Mul", self.op("MatMul", self.split_heads(queries, width), keys), scale)
        weights = self.op("Softmax", self.op("Add", scores, self.cast_to_compute_dtype("attention_bias")))
        attention_output = self.op(
            "MatMul", weights, self.split_heads(self.slice_columns(keys_and_values, width, 2 * width), width)
        )
        padded = self.reshape(self.transpose(attention_output, 0, 2, 1, 3), -1, width)
        return self.op("Gather", padded, self.select_active_rows("row_to_padded"))

    def layer(self, states: str, name: str) -> str:
        x = self.select_active_rows(states)
        attention_output = self.attend(self.dense(x, f"{name}.query"), states, name)
        x = self.norm(self.op("Add", x, self.dense(attention_output, f"{name}.output")), f"{name}.attention_norm")
        intermediate = self.gelu(self.project(x, f"{name}.expand"), f"{name}.expand.bias")
        x = self.norm(self.op("Add", x, self.dense(intermediate, f"{name}.contract")), f"{name}.final_norm")
        return self.update_active_rows(states, x)

    def embed(self) -> str:
        scales = self.op("Gather", self.reshape("tokens.scale", -1, 1), "token_ids")
        x = self.op("Mul", self.gather_token_embeddings(), scales)
        if "syllables.levels" in self.stored_tensors:
            x = self.op("Add", x, self.op("Gather", self.dequantize("syllables"), "syllable_ids"))
        x = self.op("Add", x, self.op("Gather", self.cast_to_float("positions"), "position_ids"))
        return self.norm(self.cast_to_compute_dtype(x), "norm")

    def compute_logits(self, x: str) -> str:
        hidden = self.norm(self.op("Gelu", self.dense(x, "transform")), "head_norm")
        logits = self.matmul(hidden, self.op("Transpose", "tokens.levels"), "tokens.scale")
        return self.op("Add", logits, self.cast_to_compute_dtype("token_bias"))

    def add_gate(self, states: str, index: int) -> str:
        """Adds gate `index`, updates `is_active`, and returns each row's error logit."""
        hidden = self.op("Gelu", self.dense(states, f"gates.{index}.hidden"))
        error_logits = self.cast_to_float32(self.dense(hidden, f"gates.{index}.output"))
        score = self.op("Add", error_logits, self.slice_columns("gate_bias", index, index + 1))
        self.min_gate_score = self.op("Min", self.min_gate_score, score) if index else score
        self.is_active = self.op("GreaterOrEqual", self.min_gate_score, self.constant(0, np.float32))
        return error_logits

    def add_head(self, x: str) -> None:
        logits = self.cast_to_float32(self.compute_logits(x))
        scores = self.op("GatherElements", logits, self.select_active_rows("candidate_ids"), axis=1)
        scores = self.op("Add", scores, self.select_active_rows("log_priors"))
        keep_logits = self.op("Add", self.slice_columns(scores, 0, 1), self.cast_to_float32(self.dense(x, "keep")))
        log_odds = self.op("Sub", self.slice_columns(scores, 1, CHANNEL_WIDTH), keep_logits)
        self.top_k(log_odds, TOP_K, "log_odds", "candidate_indices")
        self.add_best_alternative(logits, keep_logits)

    def add_best_alternative(self, logits: str, keep_logits: str) -> None:
        """Outputs only the best alternative: a full sort costs more, and a second one is rarely correct."""
        tokens = self.constant(np.arange(self.stored_tensors["tokens.scale"].dims[0]), np.int32)
        is_source = self.op("Equal", tokens, self.select_active_rows(self.reshape("token_ids", -1, 1)))
        alternative_logits = self.op("Where", is_source, self.constant(MASKED_LOGIT, np.float32), logits)
        self.op("ArgMax", alternative_logits, axis=1, output="best_alternative_id")
        axes = self.constant([1])
        best_logit, best_probability = (
            self.op("ReduceMax", x, axes) for x in (alternative_logits, self.op("Softmax", alternative_logits))
        )
        log_sum_exp = self.op("Sub", best_logit, self.op("Log", best_probability))
        self.op("Sub", self.op("Concat", best_logit, log_sum_exp, axis=1), keep_logits, output="alternative_log_odds")

    def build(self) -> bytes:
        states, gate_logits = self.embed(), []
        for index in range(LAYER_COUNT):
            if index in GATE_LAYERS:
                gate_logits.append(self.add_gate(states, GATE_LAYERS.index(index)))
            states = self.layer(states, f"layers.{index}")
        self.op("Concat", *gate_logits, axis=1, output="error_logits")
        self.op("Cast", self.is_active, to=TensorProto.FLOAT, output="is_active")
        self.add_head(self.select_active_rows(states))
        return self.serialize(INPUTS, OUTPUTS)


class WasmGraph(EncoderGraph):
    """Uses int8 matmuls, and computes only the active rows."""

    def matmul(self, x: str, quantized_weights: str, scale: str) -> str:
        width = self.stored_tensors[quantized_weights].dims[0] if quantized_weights in self.stored_tensors else WIDTH
        return self.quantized_matmul(x, (-1, width), quantized_weights, scale)

    def quantized_matmul(self, x: str, shape: tuple[int, ...], quantized_weights: str, scale: str = "") -> str:
        # Per-row scales: with a per-tensor scale, a sentence's scores would depend on its batch.
        row_maxima = self.op("GlobalMaxPool", self.reshape(self.op("Abs", x), -1, 1, shape[-1]))
        row_maxima = self.reshape(row_maxima, *shape[:-1], 1)
        input_scale, zero_point = self.constant(1 / 127, np.float32), self.constant(128, np.uint8)
        quantized_input = self.op("QuantizeLinear", self.op("Div", x, row_maxima), input_scale, zero_point)
        scale = scale or self.constant(1, np.float32)
        output = self.op(
            "MatMulIntegerToFloat",
            quantized_input,
            quantized_weights,
            input_scale,
            scale,
            zero_point,
            domain="com.microsoft",
        )
        return self.op("Mul", output, row_maxima)

    def attend(self, active_queries: str, states: str, name: str) -> str:
        """Avoids projecting keys and values for all rows, which dominates the cost when few rows are active.

        By associativity, the key matrix is applied to the queries, and the value matrix to the attention output.
        """
        if not self.is_active or int(name.removeprefix("layers.")) < FIRST_SPARSE_LAYER:
            return super().attend(active_queries, states, name)
        name, head_shape = f"{name}.key_value", (HEAD_COUNT, HEAD_WIDTH)
        (keys, key_scale), (values, value_scale) = (
            [self.slice_columns(f"{name}.{part}", start, start + WIDTH) for part in ("levels", "scale")]
            for start in (0, WIDTH)
        )
        key_scale = self.op("Mul", key_scale, self.constant(HEAD_WIDTH**-0.5, np.float32))
        queries = self.transpose(self.reshape(self.op("Mul", active_queries, key_scale), -1, *head_shape), 1, 0, 2)
        keys = self.transpose(self.reshape(keys, WIDTH, *head_shape), 1, 2, 0)
        queries = self.quantized_matmul(queries, (HEAD_COUNT, -1, HEAD_WIDTH), keys)  # [heads, active, width]

        length = self.op("Shape", "padded_to_row", start=1)
        sentence = self.op(
            "Div", self.op("Cast", self.select_active_rows("row_to_padded"), to=TensorProto.INT64), length
        )
        context = self.op("Gather", states, self.op("Gather", "padded_to_row", sentence))  # [active, length, width]
        # With this operand order, the summation order is independent of the padded length.
        scores = self.transpose(self.op("MatMul", context, self.transpose(queries, 1, 2, 0)), 0, 2, 1)
        bias = self.op("Gather", self.reshape("attention_bias", 0, 1, -1), sentence)
        attention_output = self.op("MatMul", self.op("Softmax", self.op("Add", scores, bias)), context)

        values = self.transpose(self.reshape(values, WIDTH, *head_shape), 1, 0, 2)
        attention_output = self.quantized_matmul(
            self.transpose(attention_output, 1, 0, 2), (HEAD_COUNT, -1, WIDTH), values
        )
        attention_output = self.reshape(self.transpose(attention_output, 1, 0, 2), -1, WIDTH)
        value_bias = self.slice_columns(f"{name}.bias", WIDTH, 2 * WIDTH)  # the key bias cancels in the softmax
        return self.op("Add", self.op("Mul", attention_output, value_scale), value_bias)

    def gather_token_embeddings(self) -> str:
        return self.cast_to_float(self.op("Gather", "tokens.levels", "token_ids"))

    def get_active_indices(self, *shape: int) -> str:
        return self.reshape(self.op("NonZero", self.reshape(self.is_active, -1)), *shape)

    def select_active_rows(self, x: str) -> str:
        return self.op("Gather", x, self.get_active_indices(-1)) if self.is_active else x

    def update_active_rows(self, states: str, rows: str) -> str:
        return self.op("ScatterND", states, self.get_active_indices(-1, 1), rows) if self.is_active else rows


class WebGpuGraph(EncoderGraph):
    """Uses masked float matmuls on all rows: int8 kernels and row selection would fall back to the CPU."""

    def matmul(self, x: str, quantized_weights: str, scale: str) -> str:
        # A single operator, because constant folding retains every intermediate result until loading ends.
        return self.op(
            "MatMul", x, self.op("DequantizeLinear", quantized_weights, self.cast_to_compute_dtype(scale), axis=1)
        )

    def gather_token_embeddings(self) -> str:
        return self.cast_to_float32(
            self.op("Gather", self.op("Cast", "tokens.levels", to=self.compute_dtype), "token_ids")
        )

    def select_active_rows(self, x: str) -> str:
        return x

    def update_active_rows(self, states: str, rows: str) -> str:
        return self.op("Where", self.is_active, rows, states) if self.is_active else rows


class HalfWebGpuGraph(WebGpuGraph):
    compute_dtype = TensorProto.FLOAT16


GRAPHS: dict[str, type[EncoderGraph]] = {"wasm": WasmGraph, "webgpu": WebGpuGraph, "webgpu-half": HalfWebGpuGraph}
