"""The papers' systems as ONNX graphs. Each scores every row's top eight candidates, followed by the source token."""

from collections.abc import Callable

import numpy as np
from onnx import TensorProto

from training.bert import LAYER_COUNT, WIDTH
from training.encoder_graph import CHANNEL_WIDTH, INPUTS, MASKED_LOGIT, TOP_K, EncoderGraph
from training.graph import Signature

from . import attentive, dcn, realise

PAPER_INPUTS: Signature = INPUTS | {
    "vocabulary_ids": (TensorProto.INT32, ["rows"]),  # unlike token_ids, distinct for characters without an embedding
    "confusion_set_ids": (TensorProto.INT32, ["rows", "max_set_size"]),  # the source token's, padded with 0
    "out_of_set_log_prior": (TensorProto.FLOAT, [1]),
}
OUTPUTS: Signature = {
    "top_ids": (TensorProto.INT32, ["rows", TOP_K + 1]),
    "scores": (TensorProto.FLOAT, ["rows", TOP_K + 1]),
}
# Between each row's candidates and the next row's. Unused for a sentence's last row.
TRANSITION_OUTPUTS: Signature = {"transition_scores": (TensorProto.FLOAT, ["rows", TOP_K + 1, TOP_K + 1])}


def add_float(g: EncoderGraph, value: float) -> str:
    return g.constant(value, np.float32)


def pad_rows(g: EncoderGraph, rows: str) -> str:
    return g.op("Gather", rows, "padded_to_row")


def unpad_rows(g: EncoderGraph, padded: str, width: int) -> str:
    return g.op("Gather", g.reshape(padded, -1, width), "row_to_padded")


def shift_rows(g: EncoderGraph, rows: str, step: int) -> str:
    """Returns the next (`step` 1) or previous (`step` -1) row for each row, wrapping around."""
    parts = [g.op("Slice", rows, *(g.constant([bound]) for bound in ends)) for ends in ((step, 2**31), (0, step))]
    return g.op("Concat", *parts, axis=0)


def build_in_set_mask(g: EncoderGraph) -> str:
    return g.op("Min", g.cast_to_float("confusion_set_ids"), add_float(g, 1))


def select_top_indices(g: EncoderGraph, scores: str) -> str:
    return g.op("Cast", g.top_k(scores, TOP_K, "top_scores", "top_indices"), to=TensorProto.INT32)


def run_lstm(g: EncoderGraph) -> tuple[str, str]:
    """Forward and backward, each [sentences, length, width]."""

    def stack_directions(*names: str, load: Callable[[str], str] = g.dequantize) -> str:
        # Reorders the gates from PyTorch's (input, forget, cell, output) to ONNX's.
        parts = [load(f"lstm.{name}_l0{side}") for side in ("", "_reverse") for name in names]
        gates = g.reshape(g.op("Concat", *parts, axis=0), len(parts), 4, -1)
        return g.op("Gather", gates, g.constant([0, 3, 1, 2]), axis=1)

    weights = [g.reshape(stack_directions(name), 2, 4 * attentive.WIDTH, -1) for name in ("weight_ih", "weight_hh")]
    bias = g.reshape(stack_directions("bias_ih", "bias_hh", load=str), 2, -1)
    lengths = g.op(
        "Cast", g.op("ReduceSum", build_attention_mask(g), g.constant([1, 2]), keepdims=0), to=TensorProto.INT32
    )
    embedded = g.transpose(pad_rows(g, g.op("Gather", g.dequantize("symbols"), "vocabulary_ids")), 1, 0, 2)
    states = g.op("LSTM", embedded, *weights, bias, lengths, hidden_size=attentive.WIDTH, direction="bidirectional")
    forward, backward = (g.transpose(g.op("Gather", states, g.constant(side), axis=1), 1, 0, 2) for side in (0, 1))
    return forward, backward


def build_attention_mask(g: EncoderGraph) -> str:
    """[sentences, 1, length]: 1 within a sentence, and 0 past its end."""
    return g.op("Exp", g.reshape("attention_bias", 0, 1, -1))


def build_attentive_graph(g: EncoderGraph) -> bytes:
    width, directional_states = attentive.WIDTH, run_lstm(g)
    adjacent_states = [
        shift_rows(g, unpad_rows(g, states, width), step)
        for states, step in zip(directional_states, (-1, 1), strict=True)
    ]
    context = g.op("Concat", *adjacent_states, axis=1)
    if "attention.weight.levels" in g.stored_tensors:
        position_ids = pad_rows(g, g.cast_to_float("position_ids"))
        relative_positions = g.op("Sub", g.reshape(position_ids, 0, 1, -1), g.reshape(position_ids, 0, -1, 1))
        direction_masks = [
            g.cast_to_float(g.op(op_type, relative_positions, add_float(g, 0)))
            for op_type in ("GreaterOrEqual", "LessOrEqual")
        ]
        padding_bias = g.reshape("attention_bias", 0, 1, -1)
        masks = [g.op("Add", g.op("Mul", side, add_float(g, MASKED_LOGIT)), padding_bias) for side in direction_masks]
        states = g.op("Concat", *directional_states, axis=1)
        attention_scores = g.op("MatMul", pad_rows(g, g.project(context, "attention")), g.transpose(states, 0, 2, 1))
        attention_weights = g.op("Softmax", g.op("Add", attention_scores, g.op("Concat", *masks, axis=2)))
        context = g.op("Concat", unpad_rows(g, g.op("MatMul", attention_weights, states), width), context, axis=1)

    queries = g.reshape(g.project(context, "score"), 0, -1, 1)
    source_ids = g.reshape("vocabulary_ids", -1, 1)
    source_scores, set_scores = (
        g.reshape(g.op("MatMul", g.op("Gather", g.dequantize("symbols"), ids), queries), 0, -1)
        for ids in (source_ids, "confusion_set_ids")
    )
    set_scores = g.op(
        "Add", set_scores, g.op("Mul", g.op("Sub", add_float(g, 1), build_in_set_mask(g)), add_float(g, MASKED_LOGIT))
    )
    columns = select_top_indices(g, set_scores)
    g.op("Concat", g.op("GatherElements", "confusion_set_ids", columns, axis=1), source_ids, axis=1, output="top_ids")
    g.op("Concat", g.op("GatherElements", set_scores, columns, axis=1), source_scores, axis=1, output="scores")
    return g.serialize(PAPER_INPUTS, OUTPUTS)


def run_transformer(g: EncoderGraph, states: str, name: str, layer_count: int) -> str:
    for index in range(layer_count):
        states = g.layer(states, f"{name}.{index}")
    return states


def score_tokens(g: EncoderGraph, states: str) -> None:
    log_priors = g.op("Relu", g.op("Sub", g.slice_columns("log_priors", 1, CHANNEL_WIDTH), "out_of_set_log_prior"))
    bonuses = {
        "candidate_ids": g.op("Concat", g.dense(states, "keep"), g.op("Mul", log_priors, "channel_weight"), axis=1),
        "confusion_set_ids": g.op("Mul", build_in_set_mask(g), "listed_bonus"),
    }
    logits = g.compute_logits(states)
    for bonus_ids, bonus in bonuses.items():
        updated_logits = g.op("Add", g.op("GatherElements", logits, bonus_ids, axis=1), bonus)
        logits = g.op("ScatterElements", logits, bonus_ids, updated_logits, axis=1)
    g.op("Concat", select_top_indices(g, logits), g.reshape("token_ids", -1, 1), axis=1, output="top_ids")
    g.op("GatherElements", logits, "top_ids", axis=1, output="scores")


def build_bert_graph(g: EncoderGraph) -> bytes:
    score_tokens(g, run_transformer(g, g.embed(), "layers", LAYER_COUNT))
    return g.serialize(PAPER_INPUTS, OUTPUTS)


def build_dcn_graph(g: EncoderGraph) -> bytes:
    states = run_transformer(g, g.embed(), "layers", LAYER_COUNT)
    # Boundary tokens have no syllable, so the convolution does not leak between sentences.
    syllable_embeddings = g.op("Gather", g.dequantize("sounds"), "syllable_ids")
    phonetic_states = g.dense(
        g.op(
            "Concat",
            shift_rows(g, syllable_embeddings, -1),
            syllable_embeddings,
            shift_rows(g, syllable_embeddings, 1),
            axis=1,
        ),
        "convolution",
    )
    score_tokens(g, g.norm(g.op("Add", states, phonetic_states), "sound_norm"))

    def project_with_next_row(name: str) -> str:
        rows = g.dense(states, f"pairs.{name}")
        return g.reshape(g.op("Concat", rows, shift_rows(g, rows, 1), axis=1), 0, 2, -1)

    def attend(queries: str) -> str:
        attention_scores = g.op("MatMul", queries, g.transpose(project_with_next_row("key"), 0, 2, 1))
        attention_weights = g.op("Softmax", g.op("Mul", attention_scores, add_float(g, dcn.PAIR_WIDTH**-0.5)))
        return g.norm(
            g.op("Add", queries, g.op("MatMul", attention_weights, project_with_next_row("value"))),
            "pairs.attention_norm",
        )

    embedded = g.op("Gather", g.dequantize("pairs.table"), "top_ids")
    left = g.reshape(g.dense(attend(embedded), "pairs.left"), 0, TOP_K + 1, 1, -1)
    right = g.reshape(g.dense(attend(shift_rows(g, embedded, 1)), "pairs.right"), 0, 1, TOP_K + 1, -1)
    transition_scores = g.dense(g.norm(g.op("Gelu", g.op("Add", left, right)), "pairs.norm"), "pairs.score")
    g.reshape(transition_scores, 0, 0, 0, output="transition_scores")
    return g.serialize(PAPER_INPUTS, OUTPUTS | TRANSITION_OUTPUTS)


def build_realise_graph(g: EncoderGraph) -> bytes:
    semantic_states = run_transformer(g, g.embed(), "layers", LAYER_COUNT)
    pinyin_embeddings = g.op("Gather", g.dequantize("readings"), "token_ids")
    pinyin_embeddings = g.op("Add", pinyin_embeddings, g.op("Gather", g.dequantize("sound.places"), "position_ids"))
    phonetic_states = g.dense(
        run_transformer(g, pinyin_embeddings, "sound.layers", realise.PHONETIC_LAYER_COUNT), "from_sound"
    )
    glyph_states = g.dense(g.op("Gather", g.dequantize("shapes"), "token_ids"), "from_shape")

    padded = pad_rows(g, semantic_states)
    mean = g.op("MatMul", g.op("Softmax", g.reshape("attention_bias", 0, 1, -1)), padded)
    mean = unpad_rows(g, g.op("Expand", mean, g.op("Shape", padded)), WIDTH)
    gates = g.op(
        "Sigmoid", g.dense(g.op("Concat", semantic_states, phonetic_states, glyph_states, mean, axis=1), "gate")
    )
    gated = [
        g.op("Mul", g.slice_columns(gates, i, i + 1), modality)
        for i, modality in enumerate((semantic_states, phonetic_states, glyph_states))
    ]
    gated_sum = g.op("Add", g.op("Add", *gated[:2]), gated[2])
    fused = run_transformer(
        g, g.norm(g.dense(gated_sum, "narrow"), "narrow_norm"), "fusion", realise.FUSION_LAYER_COUNT
    )
    score_tokens(g, g.op("Add", gated_sum, g.dense(fused, "from_fusion")))
    return g.serialize(PAPER_INPUTS, OUTPUTS)
