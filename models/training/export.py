"""Exports the mean of the given stages' adapters, and the ONNX graphs that reference them."""

import argparse
from pathlib import Path

import torch

from .adapters import STANDARD_ADAPTERS_PATH, load_adapters, save_adapters
from .bert import FROZEN_WEIGHT_PATHS
from .encoder_graph import GRAPHS
from .files import WORK_DIRECTORY, write_gzip
from .merge_graph import build_merge_graph


def export_graphs(directory: Path) -> None:
    """Builds the graphs for the adapters file in `directory`."""
    write_gzip(directory / "graph-merge.bin", build_merge_graph())
    weight_paths = [*FROZEN_WEIGHT_PATHS, directory / STANDARD_ADAPTERS_PATH.name]
    for variant, graph_class in GRAPHS.items():
        write_gzip(directory / f"graph-{variant}.bin", graph_class(weight_paths).build())


def export(adapter_paths: list[Path], output_directory: Path) -> None:
    runs = [load_adapters(path) for path in adapter_paths]
    mean = {name: torch.stack([run[name] for run in runs]).mean(0) for name in runs[0]}
    save_adapters(output_directory / STANDARD_ADAPTERS_PATH.name, mean)
    export_graphs(output_directory)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", default=["fold-0", "fold-1"])
    parser.add_argument("--graphs-only", action="store_true", help="rebuild the graphs for the committed weights")
    args = parser.parse_args()
    if args.graphs_only:
        export_graphs(STANDARD_ADAPTERS_PATH.parent)
        return
    adapter_paths = [WORK_DIRECTORY / stage / "adapters.bin" for stage in args.stages]
    export(adapter_paths, STANDARD_ADAPTERS_PATH.parent)
    for path in adapter_paths:  # each fold also scores sentences for the ranker
        export([path], path.parent / "exported")


if __name__ == "__main__":
    main()
