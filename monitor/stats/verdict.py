"""What an interval for a gap says of its tolerance."""

from typing import Literal


def magnitude(low: float, high: float) -> tuple[float, float]:
    """The least and the most that a gap in this interval lies from zero."""
    return max(low, -high, 0.0), max(-low, high)


def verdict(least: float, most: float, tolerance: float) -> Literal["within", "exceeds", "inconclusive"]:
    return "exceeds" if least > tolerance else "within" if most <= tolerance else "inconclusive"
