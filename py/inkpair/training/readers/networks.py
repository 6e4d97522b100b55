"""Seven CTC networks: one convolutional trunk, and a choice of how frames see their context."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from inkpair.training.readers.samples import HEIGHT

FRAME = 4
"""Columns of the crop to each frame of the output."""
_DROPOUT = 0.1
_HEADS = 4


@dataclass(frozen=True)
class Design:
    architecture: str
    alphabet: str
    """Classes 1 and up; class 0 is the CTC blank."""
    channels: int = 32
    """Of the first layer. Every other width is a multiple of it."""


class Convolution(nn.Module):
    """With batch normalisation and ReLU. Its weights are kept as a matrix, which Muon needs."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        kernel: tuple[int, int] = (3, 3),
        stride: tuple[int, int] = (1, 1),
        dilation: int = 1,
    ) -> None:
        super().__init__()
        self.shape = (outputs, *kernel, inputs)
        self.stride, self.dilation = stride, (1, dilation)
        self.padding = ((kernel[0] - stride[0] + 1) // 2, dilation * ((kernel[1] - 1) // 2))
        fan_in = inputs * kernel[0] * kernel[1]
        self.weight = nn.Parameter(torch.randn(outputs, fan_in) / fan_in**0.5)
        self.norm = nn.BatchNorm2d(outputs, momentum=0.05)

    def forward(self, maps: Tensor) -> Tensor:
        weight = self.weight.view(self.shape).permute(0, 3, 1, 2)
        maps = functional.conv2d(maps, weight, None, self.stride, self.padding, self.dilation)
        return functional.relu(self.norm(maps), inplace=True)


class Residual(nn.Sequential):
    def forward(self, input: Tensor) -> Tensor:
        result: Tensor = input + super().forward(input)  # type: ignore[no-untyped-call]
        return result


class Dilated(nn.Module):
    """Context by convolution alone, about two characters to either side."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(Residual(Convolution(size, size, (1, 3), dilation=step)) for step in (1, 2, 4))
        )

    def forward(self, frames: Tensor) -> Tensor:
        maps: Tensor = self.layers(frames.unsqueeze(1).permute(0, 3, 1, 2))
        return maps.permute(0, 2, 3, 1).flatten(1, 2)


class Recurrent(nn.Module):
    """Added to its input, so that the trunk learns before the recurrence has."""

    def __init__(self, cell: type[nn.LSTM | nn.GRU], size: int, hidden: int, layers: int) -> None:
        super().__init__()
        self.cells = cell(size, hidden, layers, batch_first=True, bidirectional=True)
        self.merge = nn.Linear(2 * hidden, size)

    def forward(self, frames: Tensor) -> Tensor:
        context: Tensor = self.merge(self.cells(frames)[0])
        return frames + context


class AdditiveAttention(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.query, self.key = nn.Linear(size, size // 6), nn.Linear(size, size // 6)
        self.score = nn.Linear(size // 6, 1, bias=False)
        self.merge = nn.Linear(size, size)

    def forward(self, frames: Tensor) -> Tensor:
        pairs = torch.tanh(self.query(frames).unsqueeze(2) + self.key(frames).unsqueeze(1))
        context: Tensor = self.merge(self.score(pairs).flatten(2).softmax(2) @ frames)
        return frames + context


class SelfAttention(nn.Module):
    """PyTorch's own layer exports with its length fixed."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.project, self.merge = nn.Linear(size, 3 * size), nn.Linear(size, size)
        self.head_size = size // _HEADS

    def forward(self, frames: Tensor) -> Tensor:
        heads = self.project(frames).view(len(frames), -1, 3 * _HEADS, self.head_size)
        query, key, value = heads.transpose(1, 2).split(_HEADS, 1)
        weights = (query @ key.transpose(2, 3) / self.head_size**0.5).softmax(3)
        context: Tensor = self.merge((weights @ value).transpose(1, 2).flatten(2))
        return context


class Positions(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.size = size

    def forward(self, frames: Tensor) -> Tensor:
        rates = 1000 ** -(torch.arange(0, self.size, 2) / self.size)
        angles = torch.arange(frames.shape[1]).unsqueeze(1) * rates
        return frames + torch.cat([angles.sin(), angles.cos()], 1)


def _encoder_layer(size: int) -> nn.Module:
    return nn.Sequential(
        Residual(nn.LayerNorm(size), SelfAttention(size)),
        Residual(nn.LayerNorm(size), nn.Linear(size, size), nn.ReLU(), nn.Linear(size, size)),
    )


ARCHITECTURES: dict[str, Callable[[int], nn.Module]] = {
    "cnn": Dilated,
    "cnn-bigru": lambda size: Recurrent(nn.GRU, size, size // 2, 1),
    "crnn-small": lambda size: Recurrent(nn.LSTM, size, size // 3, 1),
    "crnn-base": lambda size: Recurrent(nn.LSTM, size, size // 2, 2),
    "crnn-large": lambda size: Recurrent(nn.LSTM, size, size, 2),
    "bilstm-attention": lambda size: nn.Sequential(
        Recurrent(nn.LSTM, size, size // 2, 1), AdditiveAttention(size)
    ),
    "transformer": lambda size: nn.Sequential(
        Positions(size), _encoder_layer(size), _encoder_layer(size)
    ),
}
"""Each takes and gives (batch, frames, size)."""


class Network(nn.Module):
    def __init__(self, design: Design) -> None:
        super().__init__()
        self.design = design
        unit = design.channels
        self.trunk = nn.Sequential(
            Convolution(1, unit, (5, 5), (2, 2)),
            Convolution(unit, unit),
            Convolution(unit, 3 * unit, stride=(2, 2)),
            Residual(Convolution(3 * unit, 3 * unit)),
            Convolution(3 * unit, 4 * unit, stride=(2, 1)),
            Residual(Convolution(4 * unit, 4 * unit)),
            Convolution(4 * unit, 6 * unit, (HEIGHT // 8, 1), (HEIGHT // 8, 1)),
        )
        self.context = ARCHITECTURES[design.architecture](6 * unit)
        self.dropout = nn.Dropout(_DROPOUT)
        self.classes = nn.Linear(6 * unit, 1 + len(design.alphabet))
        with torch.no_grad():
            self.classes.bias[0] = 3  # Most frames are blank; learning that first wastes steps.

    def forward(self, ink: Tensor) -> Tensor:
        """From (batch, 1, HEIGHT, width), paper 0 and ink 1, to logits (batch, frames, classes)."""
        frames = self.trunk(ink).permute(0, 2, 3, 1).flatten(1, 2)
        logits: Tensor = self.classes(self.dropout(self.context(frames)))
        return logits


def with_letters(network: Network, letters: str) -> Network:
    """The same reader, with a class for each letter that it lacked, at first an unlikely one."""
    old = network.design
    added = "".join(letter for letter in letters if letter not in old.alphabet)
    grown = Network(Design(old.architecture, old.alphabet + added, old.channels))
    state = network.state_dict()
    for name in ("classes.weight", "classes.bias"):
        usual = state[name][1:].mean(0, keepdim=True)
        state[name] = torch.cat([state[name], *[usual] * len(added)])
    grown.load_state_dict(state)
    return grown
