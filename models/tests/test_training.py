import torch

from training.adapters import load_adapters, save_adapters
from training.bert import create_optimizer
from training.examples import PADDING, create_batches
from training.frozen_linear import FrozenLinear
from training.losses import compute_losses
from training.ranker import RankerConfig, RankerDataset, train_ranker
from training.trainer import CheckpointConfig, Trainer, create_schedule


def compute_relative_error(actual, expected):
    return (actual - expected).norm(dim=-1) / expected.norm(dim=-1)


def test_int8_matmul_matches_float_even_for_tiny_gradients():
    quantized_weights, scale = torch.randint(-7, 8, (96, 64), dtype=torch.int8), torch.rand(64) + 0.5
    x = torch.randn(20, 96, requires_grad=True)
    gradient = torch.randn(20, 64) * torch.logspace(-6, 0, 20)[:, None]
    output = FrozenLinear(quantized_weights, scale)(x)
    output.backward(gradient)
    assert compute_relative_error(output.detach(), x.detach() @ (quantized_weights * scale)).max() < 0.03
    assert compute_relative_error(x.grad, gradient @ (quantized_weights * scale).T).max() < 0.03


def test_adapters_round_trip(tmp_path):
    parameters = {"matrix": torch.randn(16, 50), "bias": torch.randn(50)}
    save_adapters(tmp_path / "adapters.bin", parameters)
    loaded = load_adapters(tmp_path / "adapters.bin")
    assert torch.equal(loaded["bias"], parameters["bias"])
    assert compute_relative_error(loaded["matrix"], parameters["matrix"]).max() < 0.01


def test_batches_hold_every_token_once_within_their_budget():
    sentences = [torch.ones(int(length), 2, dtype=torch.long) for length in torch.randint(3, 60, (200,))]
    grouped = list(create_batches(sentences, 256))
    assert sum(int((batch[..., 0] != PADDING).sum()) for batch in grouped) == sum(map(len, sentences))
    assert max(batch[..., 0].numel() for batch in grouped) <= 256


def test_encoder_overfits_one_correction(create_encoder, channel, encode):
    encoder = create_encoder()
    batch = torch.stack([encode("我们明天去公司"), encode("我们明天来公司")], 1)[None]
    optimizer = create_optimizer(encoder, 8e-4, ("gates",))
    history = []
    for _ in range(6):
        result = compute_losses(encoder, channel, batch, [1.0] * 4, 0)
        optimizer.zero_grad()
        result.compute_total().backward()
        optimizer.step()
        history.append(result.correction.item())
    assert history[-1] < history[0] / 2


def test_a_ranker_learns_from_a_feature_and_exports_the_same_function():
    size = 6000
    is_correct = (torch.rand(size) < 0.3).float()
    features = torch.stack([torch.zeros(size), 5 + 3 * is_correct + 0.3 * torch.randn(size)], 1)
    table = torch.cat(
        [torch.stack([torch.zeros(size), is_correct, torch.zeros(size), torch.ones(size)], 1), features], 1
    )
    ranker = train_ranker(
        RankerDataset.from_table(table), ["cscd-ns"], RankerConfig((16,), 20, 0.0, 0.0, member_count=2)
    )

    first, last = ({key: torch.tensor(value) for key, value in layer.items()} for layer in ranker.to_json())
    exported = ((features @ first["weights"].T + first["biases"]).relu() @ last["weights"].T + last["biases"])[:, 0]
    assert ((exported > 0) == is_correct).float().mean() > 0.99
    assert torch.allclose(exported, ranker(features).mean(1), atol=0.01)


def test_replicas_update_the_shared_model_once_per_batch(tmp_path):
    model, *replicas = (torch.nn.Linear(1, 1, bias=False) for _ in range(3))
    optimizer, saved_step_counts = torch.optim.SGD(model.parameters(), 0.1), []
    checkpoint = CheckpointConfig(
        tmp_path / "checkpoint.pt", 3600, lambda _, state: saved_step_counts.append(state.step_count)
    )

    def compute_loss(replica, target):
        return (replica.weight - target).square().sum()

    trainer = Trainer(model, optimizer, compute_loss, create_schedule(optimizer, lambda _: 1), checkpoint)
    trainer.fit(lambda _: [3.0] * 300, replicas)
    assert saved_step_counts == [300]
    assert abs(model.weight.item() - 3) < 0.2
