"""The kinds of long-run behavior that a state can have."""

from enum import StrEnum


class Recurrence(StrEnum):
    """Whether a chain comes back to where it started, and how soon. Each member is a string.

    Attributes:
        POSITIVE_RECURRENT: The chain surely returns, and the mean return time is finite.
        NULL_RECURRENT: The chain surely returns, but the mean return time is infinite.
        TRANSIENT: With positive probability the chain never returns.
        UNKNOWN: The package has no theorem for this chain.

    Examples:
        >>> from lecturelib import ReflectingWalk
        >>> kind = ReflectingWalk("2/3").classify()
        >>> print(kind)
        transient
        >>> kind is Recurrence.TRANSIENT, kind == "transient"
        (True, True)
    """

    POSITIVE_RECURRENT = "positive recurrent"
    NULL_RECURRENT = "null recurrent"
    TRANSIENT = "transient"
    UNKNOWN = "unknown"
