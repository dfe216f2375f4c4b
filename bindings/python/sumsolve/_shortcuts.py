"""Questions as methods of a position, answered on one cache for the whole process."""

from __future__ import annotations

import threading
from fractions import Fraction
from typing import Generic, TypedDict, Unpack, cast

from ._cache import Cache
from ._moves import MoveTable, Strategy
from ._solver import FormT, Position, Solver, Subject, SumT
from ._thermograph import Thermograph
from ._values import BestMove, Bounds, Comparison, Move, Outcome, Player, ProvedPeriod, Scale, Score, Scoring

_CACHE = Cache()


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.solver = Solver(_CACHE)


_THREAD = _PerThread()


def default_cache() -> Cache:
    """The cache behind the methods and comparisons of games and sums."""
    return _CACHE


class Limits(TypedDict, total=False):
    """The keywords of `Solver`."""

    time_limit: float | None
    node_limit: int | None
    threads: int


def solver(limits: Limits | None = None) -> Solver:
    return Solver(_CACHE, **limits) if limits else _THREAD.solver


class Questions(Generic[SumT, FormT]):
    """Each method asks the question of the same name in `Solver`, and takes its limits as keywords."""

    @property
    def _asked(self) -> Subject[SumT, FormT]:
        return cast("Subject[SumT, FormT]", self)

    def solve(self, player: Player, **limits: Unpack[Limits]) -> bool:
        """Whether `player` wins by moving first."""
        return solver(limits).solve(self._asked, player)

    def outcome(self, **limits: Unpack[Limits]) -> Outcome:
        return solver(limits).outcome(self._asked)

    def nim_value(self, **limits: Unpack[Limits]) -> int:
        return solver(limits).nim_value(self._asked)

    def period(self, **limits: Unpack[Limits]) -> ProvedPeriod:
        return solver(limits).period(self._asked)

    def winning_move(self, player: Player, **limits: Unpack[Limits]) -> Move | None:
        return solver(limits).winning_move(self._asked, player)

    def winning_moves(self, player: Player, **limits: Unpack[Limits]) -> list[Move]:
        return solver(limits).winning_moves(self._asked, player)

    def undominated_moves(self, player: Player, **limits: Unpack[Limits]) -> list[Move]:
        return solver(limits).undominated_moves(self._asked, player)

    def compare(self, other: Position, **limits: Unpack[Limits]) -> Comparison:
        return solver(limits).compare(self._asked, other)

    def bounds(self, scale: Scale, **limits: Unpack[Limits]) -> Bounds:
        return solver(limits).bounds(self._asked, scale)

    def simplest_equal(self, **limits: Unpack[Limits]) -> SumT:
        return solver(limits).simplest_equal(self._asked)

    def canonical_form(self, max_size: int | None = None, **limits: Unpack[Limits]) -> FormT:
        return solver(limits).canonical_form(self._asked, max_size)

    def atomic_weight(self, max_size: int | None = None, **limits: Unpack[Limits]) -> FormT:
        return solver(limits).atomic_weight(self._asked, max_size)

    def incentives(
        self, player: Player | None = None, max_size: int | None = None, **limits: Unpack[Limits]
    ) -> list[FormT]:
        return solver(limits).incentives(self._asked, player, max_size)

    def misere(self, player: Player, **limits: Unpack[Limits]) -> bool:
        return solver(limits).misere(self._asked, player)

    def misere_outcome(self, **limits: Unpack[Limits]) -> Outcome:
        return solver(limits).misere_outcome(self._asked)

    def misere_winning_moves(self, player: Player, **limits: Unpack[Limits]) -> list[Move]:
        return solver(limits).misere_winning_moves(self._asked, player)

    def misere_nim_value(self, **limits: Unpack[Limits]) -> int:
        return solver(limits).misere_nim_value(self._asked)

    def genus(self, **limits: Unpack[Limits]) -> str:
        return solver(limits).genus(self._asked)

    def misere_value(self, max_size: int | None = None, **limits: Unpack[Limits]) -> str:
        return solver(limits).misere_value(self._asked, max_size)

    def move_results(
        self, player: Player, values: bool = False, max_size: int | None = None, **limits: Unpack[Limits]
    ) -> MoveTable:
        return solver(limits).move_results(self._asked, player, values, max_size)

    def strategy(self, player: Player, depth: int = 2, **limits: Unpack[Limits]) -> Strategy:
        return solver(limits).strategy(self._asked, player, depth)

    def stop(self, player: Player, **limits: Unpack[Limits]) -> Fraction:
        """The number that play reaches if `player` starts."""
        return solver(limits).stop(self._asked, player)

    def mean(self, **limits: Unpack[Limits]) -> Fraction:
        return solver(limits).mean(self._asked)

    def temperature(self, **limits: Unpack[Limits]) -> Fraction:
        return solver(limits).temperature(self._asked)

    def thermograph(self, **limits: Unpack[Limits]) -> Thermograph:
        return solver(limits).thermograph(self._asked)

    def score(self, player: Player, scoring: Scoring = Scoring.MARGIN, **limits: Unpack[Limits]) -> Score:
        return solver(limits).score(self._asked, player, scoring)

    def best_move(self, player: Player, **limits: Unpack[Limits]) -> BestMove[Move]:
        return solver(limits).best_move(self._asked, player)

    def line(self, player: Player, **limits: Unpack[Limits]) -> list[Move]:
        return solver(limits).line(self._asked, player)
