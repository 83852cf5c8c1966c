"""Input and output directories, and gzip-compressed file I/O."""

import json
import zlib
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch import Tensor

WORK_DIRECTORY = Path(__file__).parents[1] / "work"
ASSET_DIRECTORY = Path(__file__).parents[2] / "public" / "models"
GZIP_WBITS = 31  # zlib's `wbits` for the gzip container, which DecompressionStream reads

Tensors = dict[str, Tensor]


def write_gzip(path: Path, contents: bytes, strategy: int = zlib.Z_DEFAULT_STRATEGY) -> None:
    compressor = zlib.compressobj(9, wbits=GZIP_WBITS, memLevel=9, strategy=strategy)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(compressor.compress(contents) + compressor.flush())
    print(f"{path.name}: {path.stat().st_size / 1e6:.2f} MB")


def read_gzip(path: Path) -> bytes:
    return zlib.decompress(path.read_bytes(), GZIP_WBITS)


def write_json(path: Path, value: object) -> None:
    write_gzip(path, json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())


def read_json(path: Path) -> Any:
    return json.loads(read_gzip(path))


def write_tensors(path: Path, tensors: Tensors) -> None:
    """Uses Huffman coding only: quantized weights have no repeated runs, so LZ77 matching enlarges the file."""
    contiguous = {name: tensor.contiguous() for name, tensor in tensors.items()}
    write_gzip(path, safetensors.torch.save(contiguous), zlib.Z_HUFFMAN_ONLY)


def read_tensors(path: Path) -> Tensors:
    return safetensors.torch.load(read_gzip(path))


def save_checkpoint(path: Path, state: object) -> None:
    """Writes `state` atomically, so that an interruption cannot corrupt the checkpoint."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_suffix(".new")
    torch.save(state, temporary_path)
    temporary_path.replace(path)
