"""The contrastive paper's three systems, by name."""

from training.bert import load_frozen_weights
from training.examples import Channel

from .confusion_sets import read_confusion_sets
from .dcn import Dcn
from .plain_bert import PlainBert
from .realise import Realise

SYSTEMS: dict[str, type[PlainBert]] = {"bert": PlainBert, "dcn": Dcn, "realise": Realise}


def create_system(name: str) -> PlainBert:
    return SYSTEMS[name](load_frozen_weights(), read_confusion_sets("contrastive"), Channel.load("cpu"))
