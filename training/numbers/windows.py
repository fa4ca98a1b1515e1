"""Random windows onto tiles, as screens and cameras show them.

Lengths are in heights of a number that fits the window exactly.
"""

import math
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from glyphs import CANVAS, INK, Glyphs

# These three, and `normalise`, must agree with the library's picture/numbers/window.rs.
WIDTH, HEIGHT, NUMBER_HEIGHT = 32, 24, 14
BATCH = 128


@dataclass
class Windows:
    """For each window: its pixels, its number or -1, and that number's x, y and log of height."""

    pixels: Tensor
    numbers: Tensor
    boxes: Tensor


def uniform(low: float, high: float, channels: int = 1) -> Tensor:
    """Return a random value for each window."""
    return low + (high - low) * torch.rand(BATCH, channels, 1, 1)


def chance(share: float) -> Tensor:
    """Return 1 for this share of the windows, and 0 for the others."""
    return (uniform(0, 1) < share).float()


def colour() -> Tensor:
    """Return a colour for each window, many of them greyish."""
    grey = uniform(-0.15, 1.15)
    return torch.lerp(grey, uniform(-0.1, 1.1, 3), chance(0.6) * uniform(0.2, 1)).clamp(0, 1)


def unlike(other: Tensor) -> Tensor:
    """Return colours that can be told from `other`."""
    chosen = colour()
    for _ in range(3):
        is_close = (chosen - other).abs().amax(1, keepdim=True) < 0.2
        chosen = torch.where(is_close, colour(), chosen)
    return chosen


def clouds(rows: int, columns: int, channels: int = 1) -> Tensor:
    """Return smooth noise with this many bumps."""
    noise = torch.randn(BATCH, channels, rows, columns)
    return _spread(rows, HEIGHT).T @ (noise @ _spread(columns, WIDTH))


@cache
def _spread(bumps: int, pixels: int) -> Tensor:
    """Return the matrix of a linear interpolation, which is faster than `interpolate` itself."""
    return functional.interpolate(torch.eye(bumps)[None], pixels, mode="linear")[0]


def shifted(image: Tensor) -> Tensor:
    """Return the image a pixel away in a random direction for each window."""
    across = torch.lerp(image.roll(1, 3), image.roll(-1, 3), chance(0.5))
    return torch.lerp(across.roll(1, 2), across.roll(-1, 2), uniform(-1, 2).clamp(0, 1))


def blurred(image: Tensor) -> Tensor:
    """Return the image under a binomial filter."""
    image = functional.pad(image, (1, 1, 1, 1), mode="replicate")
    image = image[..., :-2] + 2 * image[..., 1:-1] + image[..., 2:]
    return (image[..., :-2, :] + 2 * image[..., 1:-1, :] + image[..., 2:, :]) / 16


def make_windows(glyphs: Glyphs) -> Windows:
    """Return a batch. Some numbers are centred, some are off centre, and some are not there."""
    chosen = torch.randint(len(glyphs.numbers), (BATCH,))
    stretch = (uniform(-0.3, 0.3) + chance(0.25) * uniform(-0.25, 0.3)).exp()
    width = glyphs.widths[chosen].view(-1, 1, 1, 1)
    stretch = torch.minimum(stretch, 2.1 / width)
    width = width * stretch
    is_loose, is_misfit, is_empty = chance(0.4), chance(0.05), chance(0.13)
    right = uniform(-1, 1) * (0.09 + is_loose * (0.1 + 0.25 * width))
    down = uniform(-1, 1) * (0.07 + is_loose * 0.22)
    zoom = uniform(-1, 1) * (0.12 + is_loose * 0.22)
    zoom += is_misfit * torch.lerp(uniform(-1.3, -0.9), uniform(0.8, 1.3), chance(0.5))
    turn = uniform(-1, 1) * (0.03 + chance(0.3) * 0.35)
    shear = uniform(-1, 1) * chance(0.25) * 0.25

    x = (torch.arange(WIDTH) + 0.5 - WIDTH / 2) / NUMBER_HEIGHT - right
    y = (torch.arange(HEIGHT).view(-1, 1) + 0.5 - HEIGHT / 2) / NUMBER_HEIGHT - down
    x, y = x * turn.cos() + y * turn.sin(), y * turn.cos() - x * turn.sin()
    x, y = (x + shear * y) / zoom.exp(), y / zoom.exp()

    def ink_at(texts: Tensor, x: Tensor, y: Tensor) -> Tensor:
        grid = torch.stack([x / stretch * 2 * INK / CANVAS[0], y * 2 * INK / CANVAS[1]], -1)
        ink = glyphs.ink[texts].unsqueeze(1) / 255
        return functional.grid_sample(ink, grid[:, 0], align_corners=False)

    half_height = 0.58 + 1.1 * uniform(0, 1) ** 1.5
    half_width = torch.maximum(half_height * uniform(0.8, 1.2), width / 2 + uniform(0.05, 0.3))
    ink = ink_at(chosen, x, y) * (1 - is_empty)
    beside = (x.abs() - half_width - uniform(0.7, 1.2)) * x.sign()
    ink += ink_at(chosen.roll(1), beside, y) * (x.abs() > half_width + 0.15) * chance(0.5)
    tile = paint_tile(x, y, half_width, half_height, ink)

    is_number = (is_misfit + is_empty).flatten() == 0
    numbers = torch.where(is_number, glyphs.numbers[chosen], -1)
    return Windows(
        normalise(photograph(tile)), numbers, torch.cat([right, down, zoom], 1).flatten(1)
    )


def paint_tile(
    x: Tensor, y: Tensor, half_width: Tensor, half_height: Tensor, ink: Tensor
) -> Tensor:
    """Return a tile or a disc of this size, plain or patterned, with the ink on it."""
    face = colour()
    pen = unlike(face)
    contrast = (pen - face).abs().amax(1, keepdim=True)
    shapes = ((clouds(3, 4) + 0.3 * clouds(7, 9)) * uniform(2, 20)).sigmoid()
    grain = torch.lerp(clouds(2, 20), clouds(16, 2), chance(0.5))
    texture = torch.lerp(grain, clouds(9, 12), chance(0.5)) + clouds(4, 5, 3) * uniform(0, 1)
    angle = uniform(0, math.tau)
    stripes = ((x * angle.cos() + y * angle.sin()) * uniform(1, 9) + angle * 9).sin() * 9
    shapes = torch.lerp(shapes, stripes.sigmoid(), chance(0.3))
    image = torch.lerp(face, unlike(pen), shapes * chance(0.2))
    image = image + texture * contrast * chance(0.35) * uniform(0, 0.22)

    # The signed distance to a rounded rectangle, whose middle need not be the number's.
    radius = torch.minimum(half_width, half_height) * uniform(-0.4, 1.3).clamp(0, 1)
    across = (x - (half_width - 0.9).clamp(0) * uniform(-1, 1)).abs() - half_width + radius
    down = (y - (half_height - 0.6) * uniform(-0.7, 0.7)).abs() - half_height + radius
    outside = (
        across.clamp(0).hypot(down.clamp(0)) + torch.maximum(across, down).clamp(max=0) - radius
    )
    beyond = torch.lerp(face, colour() + texture * uniform(0, 0.2), chance(0.6))
    image = torch.lerp(image, beyond, (outside * NUMBER_HEIGHT + 0.5).clamp(0, 1))
    line = (uniform(0.5, 2.5) - (outside - 0.1).abs() * NUMBER_HEIGHT).clamp(0, 1)
    image = torch.lerp(image, torch.lerp(pen, colour(), chance(0.6)), line * chance(0.6))

    ink = ink.clamp(0, 1)
    halo = (blurred(ink) * uniform(1.5, 5)).clamp(0, 1)
    is_outlined, is_embossed = chance(0.14), chance(0.22)
    image = torch.lerp(image, unlike(pen), halo * is_outlined)
    image = image * (1 - shifted(ink) * chance(0.15) * uniform(0.3, 0.9))
    # An outlined or embossed number may have its tile's own colour, and metal glints.
    fill = 1 - torch.maximum(is_outlined, is_embossed) * chance(0.35) * uniform(0.5, 1)
    glints = clouds(9, 12) * contrast * chance(0.2) * uniform(0, 0.4)
    image = torch.lerp(image, pen + glints, ink * fill)
    return image + (shifted(ink) - ink) * is_embossed * uniform(0.15, 0.6) * (
        1 + 0.4 * clouds(6, 8)
    )


def photograph(image: Tensor) -> Tensor:
    """Return the image in uneven light, blurred and noisy, from 0 to 255."""
    image = (image * (1 + clouds(2, 3) * chance(0.4) * uniform(0, 0.2))).clamp(0, 1)
    soft = blurred(image)
    image = torch.lerp(image, soft, uniform(-0.2, 1))
    image = torch.lerp(image, blurred(soft), chance(0.15))
    noise = torch.randn(BATCH, 1, HEIGHT, WIDTH) + clouds(6, 8, 3) * 0.5
    return 255 * image * uniform(0.4, 1.3).clamp(max=1) + noise * chance(0.6) * uniform(0, 5)


def normalise(image: Tensor) -> Tensor:
    """Return brightness and the chief axis of colour, scaled and signed by the window's middle."""

    def middle(plane: Tensor) -> Tensor:
        return plane[..., 5:19, 8:24].mean((2, 3), keepdim=True)

    red, green, blue = image.split(1, 1)
    planes = torch.cat([(red + green + blue) / 3, red - green, (red + green) / 2 - blue], 1)
    light, u, v = (planes - middle(planes)).split(1, 1)
    angle = torch.atan2(2 * middle(u * v), middle(u * u - v * v)) / 2
    hue = u * angle.cos() + v * angle.sin()
    spread = middle(light * light).sqrt()
    planes = torch.cat([light / (spread + 3), hue / (middle(hue * hue).sqrt() + spread / 4 + 8)], 1)
    planes = planes.clamp(-4, 4)
    return torch.where(planes.mean((2, 3), keepdim=True) > 0, -planes, planes)
