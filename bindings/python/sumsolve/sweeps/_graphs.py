"""Families of graphs in the graph6 and sparse6 formats."""

import os
from collections.abc import Iterable, Iterator

from .._calls import FilePath
from .._ruleset import Ruleset
from ._lines import read_lines


def read_graphs(ruleset: str, source: FilePath | Iterable[str] | Iterable[bytes]) -> Iterator[str]:
    """A family with a position of `ruleset` for each line of graph6 or sparse6 text, such as nauty's `geng` writes.

    `source` is the name of a file, an open file or pipe, or any other lines. They are read as they are needed.
    """
    title = f"[{Ruleset.named(ruleset).name()}]"

    def positions(lines: Iterable[str] | Iterable[bytes]) -> Iterator[str]:
        for line in lines:
            text = line.decode(errors="replace") if isinstance(line, bytes) else line
            if graph := text.strip().removeprefix("\ufeff").removeprefix(">>graph6<<"):
                # A line is one graph, whatever it holds.
                yield f"{title} g6:{'_!_'.join(graph.split())}"

    return positions(read_lines(source) if isinstance(source, str | os.PathLike) else source)
