"""When two values count as equal. Ties are common: in Pig, rolling at a turn total of 20 is worth exactly 20."""

from ..runtime.jit import kernel

TIE = 1e-12


@kernel
def beats(value: float, other: float) -> bool:
    """Whether `value` is higher by more than a relative 1e-12."""
    return value - other > TIE * min(abs(value), abs(other))
