"""How near a typed number must be, where a machine can only compare it with a range."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..problems.pencil import Pencil
from ..problems.sheet import Step

FIGURES = 3  # The significant figures that a student is usually asked for.
# She is asked to keep her digits. But she may round to so many places as she goes, if that moves
# her by no more than this share. A machine sees no working, so more would pass wrong methods.
PLACES, WIDEST = 3, 0.02


def _rounding(value: float, figures: int) -> float:
    """A little more than the most that rounding to so many significant figures moves a value."""
    return abs(value) * 5.1 / 10**figures


class Tolerances(NamedTuple):
    """`targets` are the least and the greatest target, if they are quantities."""

    targets: tuple[float, float] | None

    @property
    def figures(self) -> int:
        """Targets such as the years 2015 to 2023 share their first digits, so they need more."""
        low, high = self.targets or (0, 0)
        if low == high:
            return FIGURES
        return FIGURES + max(0, math.floor(math.log10(max(-low, high) / (high - low))))

    def _needs_more_figures(self, value: float) -> bool:
        low, high = self.targets or (0, 0)
        return self.figures > FIGURES and abs(value - (low + high) / 2) <= high - low

    def least(self, value: float) -> float:
        return _rounding(value, self.figures if self._needs_more_figures(value) else FIGURES)

    def of(self, step: Step, mistakes: Sequence[float]) -> float:
        """As far as rounding on the way can explain, but never over halfway to a mistake."""
        right = step.decimal
        least = self.least(right)
        if self._needs_more_figures(right):
            return least
        halfway = (abs(value - right) / 2 for value in mistakes if abs(value - right) > least)
        drift = Pencil(PLACES, {}).drift(step.term, right)
        return max(least, min(drift + least, WIDEST * abs(right), *halfway))
