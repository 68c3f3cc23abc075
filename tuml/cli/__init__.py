"""The `tuml` command. Each command is a thin twin of a library call, and imports what it needs when it runs."""

from tuml.cli.app import main

__all__ = ["main"]
