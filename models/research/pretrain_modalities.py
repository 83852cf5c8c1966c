"""Pretrains ReaLiSe's branches: the phonetic one predicts characters from pinyin, the glyph one from images."""

import argparse
import json
import random
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFont
from torch import Tensor, nn
from torch.nn import functional as F

from training.examples import PADDING, UNKNOWN, create_epoch_batches, read_sentences
from training.files import Tensors, save_checkpoint

from .confusion_sets import PAPERS_WORK_DIRECTORY
from .fit import fit_batches
from .realise import BRANCH_WIDTH, PhoneticEncoder

MODALITIES_PATH = PAPERS_WORK_DIRECTORY / "modalities.pt"
IMAGE_SIZE = 32
CHANNELS = (3, 8, 16, 32, 64, BRANCH_WIDTH)  # 64 to 768 in the paper
FONTS = ("NotoSansCJK-Regular.ttc", "NotoSerifCJK-Regular.ttc")
SIMPLIFIED_FACE, TRADITIONAL_FACE = 2, 3  # face indices in the font collections
PHONETIC_SENTENCE_COUNT, GLYPH_EPOCH_COUNT = 20_000, 12
LEARNING_RATE = 2e-3


class PhoneticBranch(nn.Module):
    def __init__(self, readings: list[str]) -> None:
        super().__init__()
        spellings = sorted(set(readings))
        letters = [torch.tensor(list(spelling.encode())) for spelling in spellings]
        self.letters = nn.utils.rnn.pad_sequence(letters, batch_first=True, padding_side="left")
        self.spelling_indices = torch.tensor([spellings.index(reading) for reading in readings])
        self.embedding = nn.Embedding(256, 32)
        self.gru = nn.GRU(32, BRANCH_WIDTH, batch_first=True)
        self.sound = PhoneticEncoder()
        self.output = nn.Linear(BRANCH_WIDTH, len(readings))

    def embed_pinyin(self, tokens: Tensor) -> Tensor:
        distinct, inverse_indices = self.spelling_indices[tokens].unique(return_inverse=True)
        return F.embedding(inverse_indices, self.gru(self.embedding(self.letters[distinct]))[1][0])

    def compute_loss(self, ids: Tensor) -> Tensor:
        tokens = ids.masked_fill(ids >= len(self.spelling_indices), UNKNOWN)
        phonetic_states = self.sound(self.embed_pinyin(tokens), tokens != PADDING)
        return F.cross_entropy(self.output(phonetic_states), tokens.flatten(), ignore_index=PADDING)


class ResidualBlock(nn.Module):
    """A residual block that halves an image's width and height."""

    def __init__(self, input_channels: int, output_channels: int) -> None:
        super().__init__()
        self.main = nn.Sequential(
            nn.Conv2d(input_channels, output_channels, 3, 2, 1, bias=False),
            nn.BatchNorm2d(output_channels),
            nn.ReLU(),
            nn.Conv2d(output_channels, output_channels, 3, 1, 1, bias=False),
            nn.BatchNorm2d(output_channels),
        )
        self.shortcut = nn.Sequential(
            nn.Conv2d(input_channels, output_channels, 1, 2, bias=False), nn.BatchNorm2d(output_channels)
        )

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(self.main(x) + self.shortcut(x))


def render_glyphs(forms: list[list[str]], font_directory: Path) -> Tensor:
    """[tokens, 3, size, size]: each character in two fonts, and its Traditional form."""
    faces = [(FONTS[0], SIMPLIFIED_FACE), (FONTS[1], SIMPLIFIED_FACE), (FONTS[0], TRADITIONAL_FACE)]
    loaded_fonts = [ImageFont.truetype(font_directory / name, IMAGE_SIZE - 2, index) for name, index in faces]

    def render_glyph(character: str, font: ImageFont.FreeTypeFont) -> Tensor:
        image = Image.new("L", (IMAGE_SIZE, IMAGE_SIZE))
        ImageDraw.Draw(image).text((IMAGE_SIZE / 2, IMAGE_SIZE / 2), character, 255, font, "mm")
        return torch.tensor(np.array(image)) / 255

    return torch.stack(
        [
            torch.stack(list(map(render_glyph, (simplified, simplified, traditional), loaded_fonts)))
            for simplified, traditional in forms
        ]
    )


def pretrain_phonetic_branch(readings: list[str]) -> Tensors:
    rng, branch = random.Random(0), PhoneticBranch(readings)
    batches = [
        batch[..., 1]
        for batch in create_epoch_batches(rng.sample(read_sentences("papers-clean"), PHONETIC_SENTENCE_COUNT), 768, rng)
    ]
    fit_batches(
        branch,
        torch.optim.AdamW(branch.parameters(), LEARNING_RATE),
        batches,
        branch.compute_loss,
        PAPERS_WORK_DIRECTORY / "phonetic.pt",
    )
    table = branch.embed_pinyin(torch.arange(len(readings))).detach()
    return {"readings": table, **branch.sound.state_dict(prefix="sound.")}


def pretrain_glyph_branch(glyph_images: Tensor) -> Tensors:
    resnet = nn.Sequential(
        *(ResidualBlock(*pair) for pair in pairwise(CHANNELS)), nn.Flatten(), nn.LayerNorm(BRANCH_WIDTH)
    )
    classifier = nn.Sequential(resnet, nn.Linear(BRANCH_WIDTH, len(glyph_images)))
    batches = [tokens for _ in range(GLYPH_EPOCH_COUNT) for tokens in torch.randperm(len(glyph_images)).split(128)]

    def compute_loss(tokens: Tensor) -> Tensor:
        return F.cross_entropy(classifier(glyph_images[tokens]), tokens)

    fit_batches(
        classifier,
        torch.optim.AdamW(classifier.parameters(), LEARNING_RATE),
        batches,
        compute_loss,
        PAPERS_WORK_DIRECTORY / "glyph.pt",
    )
    return {"shapes": resnet.eval()(glyph_images).detach()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--fonts", type=Path, default="/usr/share/fonts/opentype/noto", help="directory of the Noto CJK fonts"
    )
    font_directory = parser.parse_args().fonts
    torch.manual_seed(0)
    entries = json.loads((PAPERS_WORK_DIRECTORY / "modalities.json").read_text())
    modalities = [entry or {"reading": "-", "forms": ["", ""]} for entry in entries]
    glyph_weights = pretrain_glyph_branch(render_glyphs([entry["forms"] for entry in modalities], font_directory))
    save_checkpoint(
        MODALITIES_PATH, glyph_weights | pretrain_phonetic_branch([entry["reading"] for entry in modalities])
    )


if __name__ == "__main__":
    main()
