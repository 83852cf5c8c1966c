"""Serialization of trainable parameters: int8 matrices with per-row scales, and float32 vectors."""

from pathlib import Path

import torch

from .files import ASSET_DIRECTORY, Tensors, read_tensors, write_tensors

STANDARD_ADAPTERS_PATH = ASSET_DIRECTORY / "standard" / "adapters.bin"


def save_adapters(path: Path, parameters: Tensors) -> None:
    stored: Tensors = {}
    for name, tensor in parameters.items():
        if tensor.dim() == 1:
            stored[name] = tensor.cpu()
        else:
            scale = tensor.abs().amax(1, True).clamp_min(1e-12) / 127
            stored[f"{name}.levels"] = (tensor / scale).round().to("cpu", torch.int8)
            stored[f"{name}.scale"] = scale.cpu()
    write_tensors(path, stored)


def load_adapters(path: Path) -> Tensors:
    stored = read_tensors(path)
    for name in [name.removesuffix(".levels") for name in stored if name.endswith(".levels")]:
        stored[name] = stored.pop(f"{name}.levels") * stored.pop(f"{name}.scale")
    return stored
