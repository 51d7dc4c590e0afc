"""A small neural network from a position's features to each seat's chance of winning.

One layer, shared by the four seats, reads each colour alone. A second layer reads them together.
"""

from typing import NamedTuple

import numpy as np

from engine.computer.features import PER_COLOUR, SHARED, Features, Floats

WIDTH = 64
JOINT = 96


class Network(NamedTuple):
    """The network's weights and biases."""

    colour: Floats
    colour_bias: Floats
    alone: Floats  # straight from a colour's own layer to its score
    joint: Floats
    joint_bias: Floats
    out: Floats

    @classmethod
    def random(cls, rng: np.random.Generator) -> "Network":
        def noise(scale: float, *shape: int) -> Floats:
            return rng.normal(0, scale, shape).astype(np.float32)

        return cls(
            colour=noise(0.1, PER_COLOUR, WIDTH),
            colour_bias=noise(0.1, WIDTH),
            alone=noise(0.02, WIDTH),
            joint=noise(0.07, 4 * WIDTH + SHARED, JOINT),
            joint_bias=noise(0.01, JOINT),
            out=noise(0.02, JOINT, 4),
        )

    def _forward(self, inputs: Features) -> tuple[Floats, Floats, Floats, Floats]:
        """Run the network. Gives the first layer's output, the second's input and output, and the shares."""
        size = len(inputs.turn)
        first = np.maximum(inputs.colours.reshape(-1, PER_COLOUR) @ self.colour + self.colour_bias, 0)
        first *= inputs.present.reshape(-1, 1)
        together = np.concatenate([first.reshape(size, -1), inputs.shared], axis=1)
        second = np.maximum(together @ self.joint + self.joint_bias, 0)
        scores = np.where(inputs.present, second @ self.out + (first @ self.alone).reshape(size, 4), -np.inf)
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        return first, together, second, weights / weights.sum(axis=1, keepdims=True)

    def shares(self, inputs: Features) -> Floats:
        """Each seat's share of the win. A row sums to 1, and partners each hold part of their team's."""
        return self._forward(inputs)[-1]

    def gradient(self, inputs: Features, targets: Floats) -> "Network":
        """The slope of the mean cross-entropy between `shares` and the targets."""
        first, together, second, shares = self._forward(inputs)
        d_scores = (shares - targets) / len(targets)
        d_second = (d_scores @ self.out.T) * (second > 0)
        d_first = (d_second @ self.joint[: 4 * WIDTH].T).reshape(-1, WIDTH)
        d_first = (d_first + d_scores.reshape(-1, 1) * self.alone) * (first > 0)
        return Network(
            colour=inputs.colours.reshape(-1, PER_COLOUR).T @ d_first,
            colour_bias=d_first.sum(axis=0),
            alone=d_scores.reshape(-1) @ first,
            joint=together.T @ d_second,
            joint_bias=d_second.sum(axis=0),
            out=second.T @ d_scores,
        )
