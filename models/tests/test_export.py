import numpy as np
import onnxruntime
import pytest
import torch
from merging import write_merged_weights

from training.adapters import STANDARD_ADAPTERS_PATH
from training.bert import FROZEN_WEIGHT_PATHS
from training.encoder import GATE_LAYERS, compute_token_scores
from training.encoder_graph import GRAPHS
from training.files import read_gzip
from training.merge_graph import build_merge_graph


def read_committed_graph(name):
    return read_gzip(STANDARD_ADAPTERS_PATH.with_name(f"graph-{name}.bin"))


def test_committed_graphs_match_the_export():
    assert build_merge_graph() == read_committed_graph("merge")
    for name, graph in GRAPHS.items():
        assert graph([*FROZEN_WEIGHT_PATHS, STANDARD_ADAPTERS_PATH]).build() == read_committed_graph(name), name


@pytest.fixture(scope="module")
def merged_directory(tmp_path_factory):
    return write_merged_weights(tmp_path_factory.mktemp("merged"), STANDARD_ADAPTERS_PATH)


# Mean absolute error in log-odds. Merging requantizes the weights, and WASM also quantizes the activations.
@pytest.mark.parametrize(("name", "tolerance"), [("wasm", 0.6), ("webgpu", 0.25), ("webgpu-half", 0.25)])
@torch.no_grad()
def test_graph_matches_the_pytorch_model(
    name, tolerance, create_encoder, channel, encode, merged_directory, monkeypatch
):
    monkeypatch.setattr(
        "training.bert.FrozenLinear", lambda quantized_weights, scale: lambda x: x @ (quantized_weights * scale)
    )
    sentences = [encode("我们明天在讨论这个问提，他己经回家了"), encode("天己经黑了")]
    tokens = torch.nn.utils.rnn.pad_sequence(sentences, batch_first=True)
    flat, attention_mask = tokens.flatten(), tokens > 0
    depths = torch.arange(len(flat)) % len(GATE_LAYERS) * attention_mask.flatten()  # how many gates each row passes
    depths[[2, 5, 11, 14, 22]] = len(GATE_LAYERS)
    gate_logits = []

    def select_rows(gate, rows, error_logits):
        gate_logits.append((rows, error_logits))
        return rows[depths[rows] > gate]

    rows, logits, keep_logits = create_encoder()(tokens, channel.syllables[tokens], attention_mask, select_rows)
    candidates, log_priors = channel.candidates[flat], channel.log_priors[flat]
    scores = compute_token_scores(
        logits, keep_logits, candidates[rows], log_priors[rows], channel.out_of_set_log_prior
    ).gather(1, candidates[rows])
    expected = (scores[:, 1:] - scores[:, :1]).topk(8)
    alternative_logits = (logits - scores[:, :1]).scatter(1, flat[rows, None], -torch.inf)

    row_indices = torch.arange(len(flat)).int()
    inputs = {
        "token_ids": flat.int(),
        "syllable_ids": channel.syllables[flat].int(),
        "position_ids": row_indices % tokens.shape[1],
        "gate_bias": torch.where(depths[:, None] > torch.arange(len(GATE_LAYERS)), 1e4, -1e4),
        "candidate_ids": candidates.int(),
        "log_priors": log_priors,
        "padded_to_row": row_indices.view_as(tokens),
        "row_to_padded": row_indices,
        "attention_bias": torch.where(attention_mask, 0, -1e4)[:, None, None],
    }
    (merged_directory / "graph.onnx").write_bytes(read_committed_graph(name))
    session = onnxruntime.InferenceSession(merged_directory / "graph.onnx")
    gates, is_active, log_odds, candidate_indices, *alternative_outputs = session.run(
        None, {key: value.numpy() for key, value in inputs.items()}
    )
    output_rows = slice(None) if name == "wasm" else rows.numpy()

    assert is_active.nonzero()[0].tolist() == rows.tolist()
    for gate, (gate_rows, error_logits) in enumerate(gate_logits):
        assert np.abs(gates[gate_rows.numpy(), gate] - error_logits.numpy()).mean() < tolerance
    assert np.abs(log_odds[output_rows] - expected.values.numpy()).mean() < tolerance
    assert candidate_indices[output_rows][2:, 0].tolist() == expected.indices[2:, 0].tolist()
    best_alternative_id, alternative_log_odds = (torch.tensor(output[output_rows]) for output in alternative_outputs)
    assert (
        alternative_logits.gather(1, best_alternative_id) - alternative_logits.amax(1, True)
    ).abs().mean() < tolerance
    assert (
        alternative_log_odds - torch.stack([alternative_logits.amax(1), alternative_logits.logsumexp(1)], 1)
    ).abs().mean() < tolerance
