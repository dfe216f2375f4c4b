"""Reads a family's file."""

import io
import json
from collections.abc import Iterator

from .._calls import FilePath


def read_lines(path: FilePath) -> Iterator[str]:
    """The lines of a file or pipe in UTF-8 or UTF-16, as they are needed. A bad byte spoils only its own line."""
    with open(path, "rb") as file:
        yield from io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace")
