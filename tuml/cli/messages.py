"""What commands say on standard error."""

import sys
from contextlib import suppress

FAILED = 1  # the exit status; typer gives 2 for wrong usage and 130 for Ctrl-C


def printable(text: str) -> str:
    """`text` with its control characters spelled out, so that a name or a document cannot steer the terminal."""
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def say(message: str) -> None:
    """Write one line to standard error."""
    if sys.stderr is not None:
        with suppress(OSError):  # a message that nobody can read is no reason to lose the result
            print(f"tuml: {printable(message)}", file=sys.stderr)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
