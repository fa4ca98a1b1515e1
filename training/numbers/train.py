"""Train the network that reads a tile's number.

Usage: train.py FONTS WEIGHTS [STEPS]

FONTS is a folder, and WEIGHTS the file to write. It needs PyTorch, NumPy and Pillow.
fonts.sh fetches the fonts.
"""

import copy
import random
import struct
import sys
from collections import deque
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from glyphs import draw_glyphs
from windows import Windows, make_windows

# Each layer's channels, kernel height and width, stride and padding. The last two are dense.
LAYERS = [
    (24, (5, 5), 2, 2),
    (48, (3, 3), 2, 1),
    (48, (3, 3), 1, 1),
    (64, (3, 3), 2, 1),
    (128, (3, 4), 1, 0),
]
# Whether it is a number; its tens; its units; and its x, y and log of height.
OUTPUTS = [1, 10, 10, 3]


def make_network() -> nn.Sequential:
    """Return the untrained network."""
    network, inputs = nn.Sequential(), 2
    for outputs, kernel, stride, padding in LAYERS:
        convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
        network.extend([convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)])
        inputs = outputs
    return network.append(nn.Conv2d(inputs, sum(OUTPUTS), 1))


def measure(network: nn.Module, windows: Windows) -> tuple[Tensor, Tensor]:
    """Return the loss, and the share of the numbers that are read rightly."""
    pixels = windows.pixels.contiguous(memory_format=torch.channels_last)
    presence, *rest = network(pixels).flatten(1).split(OUTPUTS, 1)
    is_number = windows.numbers >= 0
    tens, units, boxes = (output[is_number] for output in rest)
    numbers = windows.numbers[is_number]
    loss = (
        functional.binary_cross_entropy_with_logits(presence[:, 0], is_number.float())
        + functional.cross_entropy(tens, numbers // 10)
        + functional.cross_entropy(units, numbers % 10)
        + 4 * functional.smooth_l1_loss(boxes, windows.boxes[is_number], beta=0.05)
    )
    return loss, (10 * tens.argmax(1) + units.argmax(1) == numbers).float().mean()


def encode(network: nn.Sequential) -> bytes:
    """Return the file that the library's picture/numbers/network.rs describes."""
    modules = list(copy.deepcopy(network).eval())
    pairs = zip(modules[:-1:3], modules[1::3], strict=True)
    encoded = b""
    for layer in [*(nn.utils.fuse_conv_bn_eval(*pair) for pair in pairs), modules[-1]]:
        weights = layer.weight.detach().permute(2, 3, 1, 0)
        scales = weights.abs().amax((0, 1, 2)) / 127
        encoded += bytes([*weights.shape, layer.stride[0], layer.padding[0]])
        encoded += struct.pack(f"<{2 * len(scales)}f", *scales.tolist(), *layer.bias.tolist())
        encoded += (weights / scales).round().to(torch.int8).numpy().tobytes()
    return encoded


def train(fonts: Path, weights: Path, steps: int) -> None:
    """Learn from this many batches, and write the network now and then."""
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    glyphs = draw_glyphs(fonts, min(24_000, 10 * steps))
    network = make_network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, steps, pct_start=0.1)
    recent = deque(make_windows(glyphs) for _ in range(100))
    right = 0.0
    for step in range(1, steps + 1):
        # Making a batch costs as much as learning from it, so each is used three times.
        if step % 3 == 0:
            recent[0] = make_windows(glyphs)
        loss, share = measure(network, recent[0])
        recent.rotate()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        right += share.item()
        if step % 500 == 0:
            print(f"step {step}: {right / 500:.1%} of numbers right", flush=True)
            weights.write_bytes(encode(network))
            right = 0.0


if __name__ == "__main__":
    batches = int(sys.argv[3]) if len(sys.argv) > 3 else 24_000
    train(Path(sys.argv[1]), Path(sys.argv[2]), batches)
