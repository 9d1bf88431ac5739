"""The one judge of rounding, for the exercises and the tutor. No tolerance in it is absolute."""

from enum import IntEnum

from dtbook.text.translation import tr

from .arithmetic import Quantity, Real, mp, within

NEAR = mp.mpf(5) / 100  # No value passes that is further off than this share of the right one.


class Fit(IntEnum):
    """How well a typed value agrees with another. A greater one is better."""

    OFF = 0
    COARSE = 1  # Rounding can explain it, but it is too far off to pass.
    CLOSE = 2  # Rounding on the way explains it, and it is near.
    RIGHT = 3  # It is exact, or a correct rounding that is near.


def fit(given: Quantity, value: Real, drift: Real = 0) -> Fit:
    """`drift` is how far the rounding of the terms before it may have moved `value`.

    >>> from .arithmetic import evaluate
    >>> [fit(evaluate(typed, {}), mp.mpf(1) / 4).name for typed in ("1/4", "0.2", "0.26")]
    ['RIGHT', 'COARSE', 'OFF']
    """
    if within(given.value, value):
        return Fit.RIGHT
    is_near = within(given.value, value, NEAR * abs(value))
    if within(given.value, value, given.slack) and not mp.isint(value):
        return Fit.RIGHT if is_near else Fit.COARSE
    # A near value may also have been cut short, which moves it twice as far as rounding does.
    if drift and within(given.value, value, drift + given.slack * (2 if is_near else 1)):
        return Fit.CLOSE if is_near and given.slack else Fit.COARSE
    is_whole = mp.isint(given.value) and not given.slack
    if is_whole and is_near and within(given.value, value, 0.5):  # Such as 392 for 392.4.
        return Fit.COARSE
    return Fit.OFF


def mistake_or_rounding(why: str) -> str:
    """What is said of a value that a usual mistake gives, and that rounding could give too."""
    return tr("Is it this mistake? {why} If not, it is rounding, so use more places.", why=why)
