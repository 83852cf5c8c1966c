"""Exports a run's quantized weights, ONNX graphs and confusion sets."""

import argparse
from pathlib import Path

import torch
from torch import Tensor, nn

from training.adapters import save_adapters
from training.bert import FROZEN_WEIGHT_PATHS
from training.encoder_graph import GRAPHS
from training.files import write_gzip, write_json

from .attentive import CHECKERS
from .confusion_sets import PAPERS_WORK_DIRECTORY, read_confusion_sets
from .dcn import Dcn
from .graphs import build_attentive_graph, build_bert_graph, build_dcn_graph, build_realise_graph
from .systems import create_system

GRAPH_VARIANTS = ("wasm", "webgpu")
GRAPH_BUILDERS = {
    "cac": build_attentive_graph,
    "dac": build_attentive_graph,
    "bert": build_bert_graph,
    "dcn": build_dcn_graph,
    "realise": build_realise_graph,
}


def get_weight_paths(system: str, directory: Path) -> list[Path]:
    """The last path holds the trained weights."""
    return [directory / "lstm.bin"] if system in CHECKERS else [*FROZEN_WEIGHT_PATHS, directory / "adapters.bin"]


def build_graph(system: str, variant: str, directory: Path) -> bytes:
    return GRAPH_BUILDERS[system](GRAPHS[variant](get_weight_paths(system, directory)))


def export_graphs(system: str, directory: Path) -> None:
    for variant in GRAPH_VARIANTS:
        write_gzip(directory / f"graph-{variant}.bin", build_graph(system, variant, directory))


def export(system: str, model: nn.Module, confusion_sets: Tensor, output_directory: Path) -> None:
    parameters = model.state_dict()
    if isinstance(model, Dcn):
        parameters["pairs.table"] = model.pairs.build_embedding_table(model.tokens).detach()
    save_adapters(get_weight_paths(system, output_directory)[-1], parameters)
    write_json(output_directory / "confusion-sets.json.bin", [row[row > 0].tolist() for row in confusion_sets])
    export_graphs(system, output_directory)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=GRAPH_BUILDERS)
    parser.add_argument("output_directory", type=Path)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--run", help="name of the run whose checkpoint is exported")
    source.add_argument("--graphs-only", action="store_true", help="rebuild the graphs for the existing weights")
    args = parser.parse_args()
    if args.graphs_only:
        export_graphs(args.system, args.output_directory)
        return
    model: nn.Module
    if args.system in CHECKERS:
        confusion_sets = read_confusion_sets("attentive")
        model = CHECKERS[args.system](len(confusion_sets))
    else:
        model = create_system(args.system)
        confusion_sets = model.confusion_sets
    model.load_state_dict(torch.load(PAPERS_WORK_DIRECTORY / args.run / "checkpoint.pt")["model"])
    export(args.system, model, confusion_sets, args.output_directory)


if __name__ == "__main__":
    main()
