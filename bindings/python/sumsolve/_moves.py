"""Why a player wins: her moves with their results as a table, and her strategy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, overload

from ._strict import record
from ._text import columns, html_cells, printable
from ._values import Move, Outcome, Player

_MOST_DRAWN = 60


@record
@dataclass(frozen=True)
class MoveResult:
    """A move, the position after it, and who wins that. It has a value if values were asked for."""

    move: Move
    #: Of the same class as the position that was asked about.
    position: Any
    outcome: Outcome
    #: A `CanonicalForm`, or None.
    value: Any

    @property
    def wins(self) -> bool:
        """Whether the player who makes the move wins."""
        return self.outcome in (Outcome.P, Outcome.L if self.move.player is Player.LEFT else Outcome.R)


@record
@dataclass(frozen=True)
class Strategy:
    """A winning strategy for people to read. It prints as its text, and a notebook shows the picture."""

    text: str
    svg: str

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


class MoveTable(Sequence[MoveResult]):
    """Each move of one player with its result. A notebook shows the boards too."""

    def __init__(self, rows: Sequence[MoveResult]) -> None:
        self._rows = list(rows)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> MoveResult: ...
    @overload
    def __getitem__(self, index: slice) -> MoveTable: ...
    def __getitem__(self, index: int | slice) -> MoveResult | MoveTable:
        return MoveTable(self._rows[index]) if isinstance(index, slice) else self._rows[index]

    def _lines(self) -> list[list[str]]:
        count = 4 if any(row.value is not None for row in self) else 3
        rows = ([row.move.text, row.outcome.name, "yes" if row.wins else "no", str(row.value)] for row in self)
        return [list(map(printable, line[:count])) for line in (["move", "outcome", "wins", "value"], *rows)]

    def __repr__(self) -> str:
        return columns(self._lines())

    def _repr_html_(self) -> str:
        head, *body = self[:_MOST_DRAWN]._lines()
        rows = [f"<tr>{html_cells('th', [*head, 'position'])}</tr>"]
        drawn = zip(body, self, strict=False)
        rows += (f"<tr>{html_cells('td', line)}<td>{row.position.svg()}</td></tr>" for line, row in drawn)
        more = f"<p>and {len(self) - len(body)} more moves</p>" if len(self) > len(body) else ""
        return f"<table>{''.join(rows)}</table>{more}"
