"""Numbers and other text, drawn in many fonts."""

import random
import string
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFont

# Each text is centred on a canvas of this size, with ink this high.
CANVAS = (64, 32)
INK = 20
# Fonts of symbols, and fonts whose digits are bars or dots.
UNFIT = ("D050000L", "StandardSymbols", "Weather", "Math", "Hairline", "Delphine", "DSEG14")
# No letter here passes for a digit.
LETTERS = [
    letter for letter in string.ascii_letters + "#+*?<>=@%&" if letter not in "OoIlijSsZzgqb"
]


@dataclass
class Glyphs:
    """For each text: its ink from 0 to 255, its width in heights, and its number or -1."""

    ink: torch.Tensor
    widths: torch.Tensor
    numbers: torch.Tensor


def draw_glyphs(folder: Path, count: int) -> Glyphs:
    """Draw `count` texts in the fonts under `folder`. Each folder of fonts is used as often."""
    families: dict[Path, list[ImageFont.FreeTypeFont]] = {}
    for path in sorted(folder.rglob("*.[ot]tf")):
        if path.exists() and not any(word in path.name for word in UNFIT):
            font = ImageFont.truetype(path, 40, layout_engine=ImageFont.Layout.BASIC)
            if bytes(font.getmask("1")) != bytes(font.getmask("2")):
                families.setdefault(path.parent, []).append(font)
    # A large family is a common one, but must not crowd out the rest.
    weights = [min(len(fonts), 16) ** 0.6 for fonts in families.values()]
    inks, widths, numbers = [], [], []
    for fonts in random.choices(list(families.values()), weights, k=count):
        text, number = _choose_text()
        ink, width = _draw(text, random.choice(fonts))
        inks.append(ink)
        widths.append(width)
        numbers.append(number)
    return Glyphs(torch.from_numpy(np.stack(inks)), torch.tensor(widths), torch.tensor(numbers))


def _choose_text() -> tuple[str, int]:
    if random.random() < 0.1:
        return "".join(random.choices(LETTERS, k=random.choice([1, 1, 2, 3, 4]))), -1
    number = random.randrange(random.choices([10, 16, 25, 100], [2, 4, 1, 3])[0])
    return f"{number:02}" if random.random() < 0.04 else str(number), number


def _draw(text: str, font: ImageFont.FreeTypeFont) -> tuple[np.ndarray, float]:
    image = Image.new("L", (200, 80))
    pen, left = ImageDraw.Draw(image), 10.0
    stroke, spacing = random.choice([0, 0, 0, 0, 1, 1, 2]), random.uniform(-2, 3)
    for character in text:
        pen.text((left, 55), character, 255, font, "ls", stroke_width=stroke)
        left += font.getlength(character) + spacing + stroke
    image = image.crop(image.getbbox())
    if random.random() < 0.04:
        # A font of a few square pixels.
        rows = random.randint(6, 10)
        coarse = image.resize(
            (max(1, image.width * rows // image.height), rows), Image.Resampling.BOX
        )
        half = np.max(coarse) * 0.45
        coarse = coarse.point(lambda value: 255 * (value > half))
        image = coarse.resize(image.size, Image.Resampling.NEAREST)
    width = min(max(1, round(image.width * INK / image.height)), CANVAS[0] - 2)
    canvas = Image.new("L", CANVAS)
    corner = ((CANVAS[0] - width) // 2, (CANVAS[1] - INK) // 2)
    canvas.paste(image.resize((width, INK), Image.Resampling.BILINEAR), corner)
    if text in ("6", "9") and random.random() < 0.1:
        # Toys underline the digits that could be upside down.
        canvas.paste(255, (corner[0], corner[1] + INK + 2, corner[0] + width, corner[1] + INK + 4))
    return np.asarray(canvas), width / INK
