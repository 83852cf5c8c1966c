from itertools import product

import numpy as np
import onnxruntime
import pytest
import torch
from merging import write_merged_weights
from torch.nn.utils.rnn import pad_sequence

from research.attentive import CHECKERS, Quads
from research.dcn import compute_lattice_loss
from research.export import GRAPH_VARIANTS, build_graph, export
from research.fit import fit_batches
from research.systems import SYSTEMS
from training.adapters import STANDARD_ADAPTERS_PATH, load_adapters
from training.bert import load_frozen_weights
from training.files import ASSET_DIRECTORY, read_gzip

TEXTS = ["我们明天在讨论这个问提，他己经回家了", "天己经黑了"]


@pytest.fixture
def confusion_sets(channel):
    """Each Han character's confusion set is the next twelve token ids."""
    ids = torch.arange(len(channel.syllables))[:, None]
    return torch.cat([(ids + torch.arange(1, 13)) % len(ids), 0 * ids], 1) * (channel.syllables > 0)[:, None]


def run_graph(directory, name, weights_directory, tokens, channel, confusion_sets):
    flat, row_indices = tokens.flatten(), torch.arange(tokens.numel()).int()
    feeds = {
        "vocabulary_ids": flat.int(),
        "token_ids": flat.int(),
        "syllable_ids": channel.syllables[flat].int(),
        "candidate_ids": channel.candidates[flat].int(),
        "log_priors": channel.log_priors[flat],
        "out_of_set_log_prior": torch.tensor([channel.out_of_set_log_prior]),
        "confusion_set_ids": confusion_sets[flat].int(),
        "position_ids": row_indices % tokens.shape[1],
        "padded_to_row": row_indices.view_as(tokens),
        "row_to_padded": row_indices,
        "attention_bias": torch.where(tokens > 0, 0, -1e4)[:, None, None],
    }
    (weights_directory / "graph.onnx").write_bytes(read_gzip(directory / f"graph-{name}.bin"))
    session = onnxruntime.InferenceSession(weights_directory / "graph.onnx")
    outputs = session.run(None, {node.name: feeds[node.name].numpy() for node in session.get_inputs()})
    return [torch.tensor(output) for output in outputs]


@pytest.mark.parametrize("name", ["cac", "dac", "dcn-rcl", "realise-rcl"])
@pytest.mark.parametrize("variant", GRAPH_VARIANTS)
def test_committed_graphs_match_the_export(name, variant):
    directory = ASSET_DIRECTORY.parents[1] / "models" / "papers" / name
    assert build_graph(name.removesuffix("-rcl"), variant, directory) == read_gzip(directory / f"graph-{variant}.bin")


def test_quads_hold_the_target_among_its_confusion_set(encode, confusion_sets):
    sentence = encode("好，人")
    quads = Quads.build(sentence[None], confusion_sets)
    assert quads.positions.tolist() == [1, 3]
    for position, candidates, target in zip(quads.positions, quads.candidates, quads.targets, strict=True):
        assert candidates[target] == sentence[position]
        assert set(candidates.tolist()) == {int(sentence[position]), *confusion_sets[sentence[position]].tolist()}


@pytest.mark.parametrize("name", CHECKERS)
def test_attentive_context_excludes_only_the_scored_character(name, encode, confusion_sets):
    checker, sentence = CHECKERS[name](len(confusion_sets)).eval(), encode("今天天气很好")[None]
    quads = Quads.build(sentence, confusion_sets)
    before = checker(quads)
    sentence[0, 3] += 1
    changed = (checker(quads) != before).any(1)
    assert quads.positions[~changed].tolist() == [3]


@pytest.mark.parametrize("name", CHECKERS)
@torch.no_grad()
def test_attentive_graph_matches_the_pytorch_model(name, encode, confusion_sets, channel, tmp_path):
    checker = CHECKERS[name](len(confusion_sets)).eval()
    for parameter in checker.parameters():
        parameter *= 3
    export(name, checker, confusion_sets, tmp_path / "exported")
    (tmp_path / "lstm.bin").write_bytes(read_gzip(tmp_path / "exported" / "lstm.bin"))
    tokens = pad_sequence([encode(text) for text in TEXTS], batch_first=True)
    _, scores = run_graph(tmp_path / "exported", "wasm", tmp_path, tokens, channel, confusion_sets)

    for text, actual in zip(TEXTS, scores.unflatten(0, tokens.shape), strict=True):
        quads = Quads.build(encode(text)[None], confusion_sets)
        expected_scores = checker(quads)
        source_scores = expected_scores.gather(1, quads.targets[:, None])
        alternative_scores = expected_scores.scatter(1, quads.targets[:, None], -torch.inf).topk(8).values
        difference = actual[quads.positions] - torch.cat([alternative_scores, source_scores], 1)
        assert difference.abs().max() < 0.1 * alternative_scores.std()  # int8 weights


def test_lattice_loss_matches_path_enumeration():
    emissions, pairs = torch.randn(1, 4, 3), torch.randn(1, 3, 3, 3)
    paths = torch.stack(
        [
            emissions[0, [0, 1, 2], [a, b, c]].sum() + pairs[0, 0, a, b] + pairs[0, 1, b, c]
            for a, b, c in product(range(3), repeat=3)
        ]
    )
    loss = compute_lattice_loss(emissions, pairs, torch.tensor([[True, True, True, False]]))
    assert loss.item() == pytest.approx((paths.logsumexp(0) - paths[-1]).item(), abs=1e-5)


@pytest.mark.parametrize("name", SYSTEMS)
@torch.no_grad()
def test_bert_graph_matches_the_pytorch_model(name, encode, confusion_sets, channel, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "training.bert.FrozenLinear", lambda quantized_weights, scale: lambda x: x @ (quantized_weights * scale)
    )
    model = SYSTEMS[name](load_frozen_weights(), confusion_sets, channel)
    for part, parameter in model.named_parameters():
        if not parameter.any():  # zero-initialized layers would hide graph errors
            parameter.normal_(std={"readings": 1, "shapes": 1, "pairs.score.weight": 0.5}.get(part, 0.03))
    model.load_initial_adapters(load_adapters(STANDARD_ADAPTERS_PATH))
    model.enable_channel()
    export(name, model, model.confusion_sets, tmp_path / "exported")
    write_merged_weights(tmp_path, tmp_path / "exported" / "adapters.bin")
    tokens = pad_sequence([encode(text) for text in TEXTS], batch_first=True)
    batch = model.create_batch(tokens, tokens)
    states = model.compute_last_states(batch)
    expected_scores = model.compute_scores(states, batch)

    # Mean absolute error in log-odds, as in test_export.py.
    for graph, tolerance in [("wasm", 0.6), ("webgpu", 0.25)]:
        candidates, scores, *pairs = run_graph(
            tmp_path / "exported", graph, tmp_path, tokens, channel, model.confusion_sets
        )
        assert candidates[batch.rows, -1].tolist() == tokens[batch.attention_mask].tolist()
        assert (scores - expected_scores.gather(1, candidates.long()))[batch.rows].abs().mean() < tolerance
        assert (scores[:, :-1] - expected_scores.topk(8).values)[batch.rows].abs().mean() < tolerance
        if name == "dcn":
            by_sentence = [x.unflatten(0, tokens.shape) for x in (states, candidates.long(), *pairs)]
            expected = model.pairs(*by_sentence[:2], model.tokens)
            assert (by_sentence[2][:, :-1] - expected)[batch.attention_mask[:, 1:]].abs().mean() < 0.1 * expected.std()


def test_resumed_run_matches_an_uninterrupted_run(tmp_path, monkeypatch):
    monkeypatch.setattr("research.fit.CHECKPOINT_INTERVAL_SECONDS", 0)

    def train(name, interrupt_step=None):
        torch.manual_seed(0)
        model = torch.nn.Linear(2, 1)

        def compute_loss(step):
            if step == interrupt_step:
                raise KeyboardInterrupt
            return (model(torch.tensor([1.0, step])) - 3).square().sum()

        fit_batches(model, torch.optim.Adam(model.parameters(), 0.1), range(10), compute_loss, tmp_path / name)
        return model.weight.detach().numpy()

    with pytest.raises(KeyboardInterrupt):
        train("interrupted", interrupt_step=4)
    np.testing.assert_array_equal(train("interrupted", interrupt_step=0), train("uninterrupted"))
