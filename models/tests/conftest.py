import pytest
import torch

from training.adapters import STANDARD_ADAPTERS_PATH, load_adapters
from training.bert import load_frozen_weights
from training.encoder import Encoder
from training.examples import Channel
from training.files import ASSET_DIRECTORY, read_json

VOCABULARY = read_json(ASSET_DIRECTORY / "tables" / "vocabulary.json.bin")


@pytest.fixture(autouse=True)
def set_seed():
    torch.manual_seed(0)


@pytest.fixture
def create_encoder():
    def make():
        encoder = Encoder(load_frozen_weights())
        encoder.load_state_dict(load_adapters(STANDARD_ADAPTERS_PATH))
        return encoder

    return make


@pytest.fixture
def encode():
    return lambda text: torch.tensor([VOCABULARY["tokens"].index(token) for token in ["[CLS]", *text, "[SEP]"]])


@pytest.fixture
def channel():
    """Each token's candidates are the 255 most frequent Han characters."""
    syllables = torch.tensor(VOCABULARY["syllables"])
    frequent_ids = syllables.nonzero()[:255, 0].expand(len(syllables), -1)
    token_ids = torch.arange(len(syllables))[:, None]
    log_priors, frequent_ids = (
        torch.where(frequent_ids == token_ids, -1e4, -8.0),
        frequent_ids.masked_fill(frequent_ids == token_ids, 0),
    )
    return Channel(
        syllables,
        torch.cat([token_ids, frequent_ids], 1),
        torch.cat([torch.zeros(len(token_ids), 1), log_priors], 1),
        -14.0,
    )
