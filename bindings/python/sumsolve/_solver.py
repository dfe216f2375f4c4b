"""The solver: limits, switches and statistics on top of a cache, and every question."""

from __future__ import annotations

import atexit
import os
import threading
import weakref
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from types import TracebackType
from typing import Any, Protocol, TypeAlias, TypeVar, cast

from ._cache import Cache
from ._calls import (
    FilePath,
    Handle,
    c_limit,
    c_path,
    c_player,
    c_text,
    handle,
    move_list,
    output,
    string,
    take_array,
    take_string,
    to_bound,
    to_cell_move,
    to_fraction,
    to_move,
)
from ._errors import Stopped, check, last_message
from ._library import C, ffi, lib
from ._moves import MoveResult, MoveTable, Strategy
from ._thermograph import Thermograph
from ._values import (
    BestMove,
    Bounds,
    CellMove,
    Comparison,
    Method,
    Move,
    Operator,
    Outcome,
    Player,
    ProvedPeriod,
    RankedMove,
    Region,
    Scale,
    Score,
    Scoring,
    Statistics,
    StopReason,
)

SumT = TypeVar("SumT", covariant=True)
FormT = TypeVar("FormT", covariant=True)


class Subject(Protocol[SumT, FormT]):
    """What a solver needs of a game or a sum: its handle, and the making of the answers that are games themselves."""

    @property
    def _sum_handle(self) -> C: ...

    def _derived(self, sum_handle: C) -> SumT: ...

    def _form(self, text: str, stops: int) -> FormT: ...


#: A `Game`, a `Sum` or a `CanonicalForm`.
Position: TypeAlias = Subject[object, object]


class EngineBoard(Protocol):
    """What a solver needs of a `sumsolve.Board`."""

    _board_handle: C
    _lock: threading.Lock


# Each poll takes the GIL, and a busy Python thread gives that up only after 5 ms.
_POLL_SECONDS = 0.05


_MOST_REGIONS = 128


class _Watch:
    """What a solver's poll reads and writes."""

    callback: Callable[[int], bool | None] | None = None
    raised: BaseException | None = None


def _poll_failed(_: object, exception: BaseException, traceback: TracebackType) -> None:
    ffi.from_handle(traceback.tb_frame.f_locals["payload"]).raised = exception.with_traceback(traceback)


def _poll(payload: C, nodes: int) -> bool:
    # Python runs its signal handlers on entry, before any `try` could begin. So cffi does the catching.
    callback = ffi.from_handle(payload).callback
    return callback is not None and bool(callback(nodes))


_POLL = ffi.callback("sumsolve_callback", _poll, error=True, onerror=_poll_failed)


def techniques() -> list[str]:
    """The names that `Solver.set_technique` takes."""
    return [string(lib.sumsolve_technique_name, index) for index in range(lib.sumsolve_technique_count())]


def _c_sum(position: Position) -> C:
    try:
        return position._sum_handle
    except AttributeError:
        raise TypeError(f"expected a Game or a Sum, not {type(position).__name__}") from None


def _c_board(board: EngineBoard) -> C:
    """A copy of the position, which no other thread can change."""
    if not hasattr(board, "_board_handle"):
        raise TypeError(f"expected a Board, not {type(board).__name__}")
    with board._lock:
        return handle("board", lib.sumsolve_board_clone, board._board_handle)


def _wins(verdict: int) -> bool | None:
    meanings = {lib.SUMSOLVE_VERDICT_WIN: True, lib.SUMSOLVE_VERDICT_LOSS: False, lib.SUMSOLVE_VERDICT_UNKNOWN: None}
    return meanings[verdict]


class Solver(Handle):
    """Answers one question at a time, on a cache of its own or on one that others share.

    Each limit applies to each question anew, and a question that reaches one raises `Stopped`. A search releases the
    GIL and obeys Ctrl-C. A node limit of 0 is none, while a time limit of 0 is a clock that has run out.
    """

    def __init__(
        self,
        cache: Cache | None = None,
        *,
        time_limit: float | None = None,
        node_limit: int | None = None,
        threads: int = 1,
    ) -> None:
        self._handle = handle("solver", lib.sumsolve_solver_new, ffi.NULL if cache is None else cache._handle)
        self._watch = _Watch()
        self._payload = ffi.new_handle(self._watch)
        self._is_polled = False
        self.set_callback_interval(_POLL_SECONDS)
        self.set_time_limit(time_limit)
        self.set_node_limit(node_limit)
        self.set_threads(threads)

    def cache(self) -> Cache:
        return Cache._of(handle("cache", lib.sumsolve_solver_cache, self._handle))

    def set_time_limit(self, seconds: float | None) -> None:
        if seconds == 0:
            check(lib.sumsolve_solver_set_time_left_us(self._handle, 0))
        else:
            check(lib.sumsolve_solver_set_time_limit_us(self._handle, c_limit("time limit", seconds, 10**6)))

    def set_cpu_limit(self, seconds: float | None) -> None:
        """Limits the processor time that any one thread spends on a question."""
        check(lib.sumsolve_solver_set_cpu_limit_us(self._handle, c_limit("CPU limit", seconds, 10**6)))

    def set_node_limit(self, nodes: int | None) -> None:
        check(lib.sumsolve_solver_set_node_limit(self._handle, c_limit("node limit", nodes or None)))

    def set_threads(self, threads: int) -> None:
        """Sets how many threads share one search."""
        check(lib.sumsolve_solver_set_threads(self._handle, max(threads, 0)))

    def set_callback(self, callback: Callable[[int], bool | None] | None) -> None:
        """Sets a function that gets the nodes searched so far, and returns true to stop. It may also raise."""
        self._watch.callback = callback

    def set_callback_interval(self, seconds: float) -> None:
        """Sets the time between calls of the callback, and between looks for Ctrl-C. The default is 0.05."""
        check(lib.sumsolve_solver_set_callback_interval(self._handle, c_limit("interval", seconds, 1000)))

    def set_technique(self, name: str, on: bool) -> None:
        """Switches one of `techniques()` on or off. None changes an answer."""
        check(lib.sumsolve_solver_set_technique(self._handle, c_text(name), on))

    def set_method(self, method: Method) -> None:
        """Chooses how margins are searched for."""
        check(lib.sumsolve_solver_set_method(self._handle, method.value))

    def interrupt(self) -> None:
        """Stops the question being searched, or else the next one. Any thread may call this."""
        lib.sumsolve_solver_interrupt(self._handle)

    def reset_interrupt(self) -> None:
        """Withdraws an interrupt that has not stopped a question yet."""
        check(lib.sumsolve_solver_reset_interrupt(self._handle))

    def statistics(self) -> Statistics:
        """What the last question cost, whether it was answered or stopped."""
        codes = (getattr(lib, f"SUMSOLVE_STATISTIC_{name.upper()}") for name in Statistics._fields)
        return Statistics(*(output("uint64_t", lib.sumsolve_solver_statistic, self._handle, code) for code in codes))

    def _nodes(self) -> int:
        return int(output("uint64_t", lib.sumsolve_solver_statistic, self._handle, lib.SUMSOLVE_STATISTIC_NODES))

    def solve(self, sum: Position, player: Player) -> bool:
        """Whether `player` wins by moving first."""
        return bool(self._ask("bool", lib.sumsolve_solve, _c_sum(sum), c_player(player)))

    def outcome(self, sum: Position) -> Outcome:
        return Outcome(self._ask("sumsolve_outcome", lib.sumsolve_solve_outcome, _c_sum(sum)))

    def nim_value(self, sum: Position) -> int:
        """The nim value. Every game of the sum must be impartial."""
        return int(self._ask("uint32_t", lib.sumsolve_solve_nim_value, _c_sum(sum)))

    def period(self, sum: Position) -> ProvedPeriod:
        """The period of one octal or subtraction game, whatever its heaps. For some codes only a limit ends this."""
        start = ffi.new("uint32_t*")
        length = self._ask("uint32_t", lib.sumsolve_solve_period, _c_sum(sum), start)
        return ProvedPeriod(start[0], length)

    def winning_move(self, sum: Position, player: Player) -> Move | None:
        wins = ffi.new("bool*")
        move = self._ask("sumsolve_move", lib.sumsolve_solve_winning_move, _c_sum(sum), c_player(player), wins)
        return to_move(sum, move) if wins[0] else None

    def winning_moves(self, sum: Position, player: Player) -> list[Move]:
        return move_list(sum, self._ask, lib.sumsolve_solve_winning_moves, _c_sum(sum), c_player(player))

    def undominated_moves(self, sum: Position, player: Player) -> list[Move]:
        """The moves to the player's undominated options. Of the moves to equal options, the first is given."""
        return move_list(sum, self._ask, lib.sumsolve_solve_undominated_moves, _c_sum(sum), c_player(player))

    def learn(self, sum: Position) -> None:
        """Learns each part of the sum and all its positions now, for a database."""
        self._run(lib.sumsolve_solver_learn, _c_sum(sum))

    def is_at_least(self, g: Position, h: Position) -> bool:
        """Whether g >= h, by one search."""
        return bool(self._ask("bool", lib.sumsolve_solve_is_at_least, _c_sum(g), _c_sum(h)))

    def compare(self, g: Position, h: Position) -> Comparison:
        return Comparison(self._ask("sumsolve_comparison", lib.sumsolve_solve_compare, _c_sum(g), _c_sum(h)))

    def are_inverses(self, g: Position, h: Position) -> bool:
        """Whether g + h = 0."""
        return bool(self._ask("bool", lib.sumsolve_solve_are_inverses, _c_sum(g), _c_sum(h)))

    def bounds(self, sum: Position, scale: Scale) -> Bounds:
        """The greatest k whose game on `scale` is at most the sum, and the least whose game is at least the sum."""
        lower = ffi.new("int64_t*")
        upper = self._ask("int64_t", lib.sumsolve_solve_bounds, _c_sum(sum), scale.kind, scale.exponent, lower)
        return Bounds(to_bound(lower[0]), to_bound(upper))

    def simplest_equal(self, sum: Subject[SumT, object]) -> SumT:
        """The simplest equal game that the engine finds with a fixed amount of work."""
        simplest = self._ask("sumsolve_sum*", lib.sumsolve_solve_simplest_equal, _c_sum(sum))
        return sum._derived(ffi.gc(simplest, lib.sumsolve_sum_free))

    def canonical_form(self, sum: Subject[object, FormT], max_size: int | None = None) -> FormT:
        """The canonical form. It is an error if a form has more than `max_size` leaves, 10,000 by default."""
        return self._form(lib.sumsolve_solve_canonical_form, sum, max_size)

    def apply(
        self,
        sum: Subject[object, FormT],
        operator: Operator,
        operands: Iterable[Position] = (),
        max_size: int | None = None,
    ) -> FormT:
        """The canonical form of what `operator` makes of the sum and its operands."""
        handles = [_c_sum(operand) for operand in operands]
        return self._form(lib.sumsolve_solve_apply, sum, max_size, operator.value, handles, len(handles))

    def atomic_weight(self, sum: Subject[object, FormT], max_size: int | None = None) -> FormT:
        """The atomic weight of an infinitesimal. An integer one is found by search."""
        return self._form(lib.sumsolve_solve_atomic_weight, sum, max_size)

    def incentives(
        self, sum: Subject[object, FormT], player: Player | None = None, max_size: int | None = None
    ) -> list[FormT]:
        """The maximal incentives of one player in the canonical form, or by default those of both."""
        who = ffi.NULL if player is None else ffi.new("sumsolve_player*", c_player(player))
        size = c_limit("size limit", max_size or None)
        found = self._ask("sumsolve_sum*", lib.sumsolve_solve_incentives, _c_sum(sum), who, size)
        return self._forms(sum, found, max_size)

    def _forms(self, sum: Subject[object, FormT], found: C, max_size: int | None) -> list[FormT]:
        games = cast(Any, sum._derived(ffi.gc(found, lib.sumsolve_sum_free))).games()
        return [self.canonical_form(game, max_size) for game in games]

    def move_results(
        self, sum: Position, player: Player, values: bool = False, max_size: int | None = None
    ) -> MoveTable:
        """Every move of `player`, with the position after it and its outcome; and its value too, if `values`."""
        array, found = ffi.new("sumsolve_move_result**"), ffi.new("sumsolve_sum**") if values else ffi.NULL
        inputs = _c_sum(sum), c_player(player), c_limit("size limit", max_size or None), found, array
        count = self._ask("size_t", lib.sumsolve_solve_move_results, *inputs)
        free = lib.sumsolve_move_results_free
        rows = take_array(array[0], count, lambda row: (to_move(sum, row.mv), Outcome(row.outcome)), free)
        forms: list[Any] = self._forms(sum, found[0], max_size) if values else [None] * count
        play = cast(Any, sum).play
        return MoveTable([MoveResult(mv, play(mv), outcome, forms[at]) for at, (mv, outcome) in enumerate(rows)])

    def strategy(self, sum: Position, player: Player, depth: int = 2) -> Strategy:
        """That of whoever wins when `player` starts. It answers the loser's first `depth` moves."""
        svg, inputs = ffi.new("char**"), (_c_sum(sum), c_player(player), c_limit("depth", depth or None))
        text = self._ask("char*", lib.sumsolve_solve_strategy, *inputs, svg)
        return Strategy(take_string(text), take_string(svg[0]))

    def _game_of_options(self, left: Iterable[Position], right: Iterable[Position], max_size: int | None) -> C:
        lefts, rights = ([_c_sum(option) for option in side] for side in (left, right))
        inputs = lefts, len(lefts), rights, len(rights), c_limit("size limit", max_size or None)
        return ffi.gc(self._ask("sumsolve_game*", lib.sumsolve_solve_game_of_options, *inputs), lib.sumsolve_game_free)

    def misere(self, sum: Position, player: Player) -> bool:
        """Whether `player` wins by moving first, if the player who cannot move wins."""
        return bool(self._ask("bool", lib.sumsolve_solve_misere, _c_sum(sum), c_player(player)))

    def misere_outcome(self, sum: Position) -> Outcome:
        return Outcome(self._ask("sumsolve_outcome", lib.sumsolve_solve_misere_outcome, _c_sum(sum)))

    def misere_winning_moves(self, sum: Position, player: Player) -> list[Move]:
        """The moves that win under misère play. A player who cannot move wins, and has none."""
        return move_list(sum, self._ask, lib.sumsolve_solve_misere_winning_moves, _c_sum(sum), c_player(player))

    def misere_nim_value(self, sum: Position) -> int:
        """The Nim heap beside which an impartial sum is lost by starting, under misère play."""
        return int(self._ask("uint32_t", lib.sumsolve_solve_misere_nim_value, _c_sum(sum)))

    def genus(self, sum: Position) -> str:
        """The genus of an impartial sum, such as "4^146"."""
        return take_string(self._ask("char*", lib.sumsolve_solve_genus, _c_sum(sum)))

    def misere_value(self, sum: Position, max_size: int | None = None) -> str:
        """The misère canonical form of an impartial sum in CGSuite's notation, such as "*[2#0]"."""
        size = c_limit("size limit", max_size or None)
        return take_string(self._ask("char*", lib.sumsolve_solve_misere_value, _c_sum(sum), size))

    def _form(self, function: C, sum: Subject[object, FormT], max_size: int | None, *inputs: object) -> FormT:
        text = ffi.new("char**")
        stops = self._ask("uint64_t", function, _c_sum(sum), *inputs, c_limit("size limit", max_size or None), text)
        return sum._form(take_string(text[0]), stops)

    def prove(self, sum: Position, command: str, path: FilePath) -> str:
        """Answers a command such as "outcome" as the command line words it, and writes a proof for sumsolve-check."""
        return take_string(self._ask("char*", lib.sumsolve_solve_prove, _c_sum(sum), c_text(command), c_path(path)))

    def stop(self, sum: Position, player: Player) -> Fraction:
        """The number that play reaches if `player` starts."""
        return to_fraction(self._ask("sumsolve_dyadic", lib.sumsolve_solve_stop, _c_sum(sum), c_player(player)))

    def mean(self, sum: Position) -> Fraction:
        return to_fraction(self._ask("sumsolve_dyadic", lib.sumsolve_solve_mean, _c_sum(sum)))

    def temperature(self, sum: Position) -> Fraction:
        """The temperature: -1 for an integer, and -1/q for a reduced fraction p/q."""
        return to_fraction(self._ask("sumsolve_dyadic", lib.sumsolve_solve_temperature, _c_sum(sum)))

    def thermograph(self, sum: Position) -> Thermograph:
        found = self._ask("sumsolve_thermograph*", lib.sumsolve_solve_thermograph, _c_sum(sum))
        return Thermograph(ffi.gc(found, lib.sumsolve_thermograph_free))

    def probe(self, sum: Position, player: Player) -> Bounds:
        """Proved bounds on the player's margin, without a search."""
        lower = ffi.new("int64_t*")
        upper = output("int64_t", lib.sumsolve_probe, self._handle, _c_sum(sum), c_player(player), lower)
        return Bounds(to_bound(lower[0]), to_bound(upper))

    def score(self, sum: Position, player: Player, scoring: Scoring = Scoring.MARGIN) -> Score:
        """The player's score by starting, and a best move. At a limit it gives what is known, and does not raise."""
        return self._score(lib.sumsolve_solve_score, sum, player, scoring)

    def ranked_moves(
        self, sum: Position, player: Player, scoring: Scoring = Scoring.MARGIN
    ) -> tuple[Score, list[RankedMove]]:
        """`score`, and then the score of every legal move, best first."""
        array, count = ffi.new("sumsolve_ranked_move**"), ffi.new("size_t*")
        try:
            score = self._score(lib.sumsolve_solve_ranked_moves, sum, player, scoring, array, count)
        finally:
            moves = take_array(array[0], count[0], partial(_to_ranked_move, sum), lib.sumsolve_ranked_moves_free)
        return score, moves

    def _score(self, function: C, sum: Position, player: Player, scoring: Scoring, *outputs: C) -> Score:
        score = ffi.new("sumsolve_score*")
        reason = self._run_anytime(function, _c_sum(sum), c_player(player), scoring.value, score, *outputs)
        move = to_move(sum, score.best_move) if score.has_move else None
        return Score(to_bound(score.lower), to_bound(score.upper), move, score.is_proved_best, reason)

    def best_move(self, sum: Position, player: Player) -> BestMove[Move]:
        """The move to play, in a lost position too. At a limit it gives the best that it has, and does not raise."""
        best = ffi.new("sumsolve_best_move*")
        reason = self._run_anytime(lib.sumsolve_solve_best_move, _c_sum(sum), c_player(player), best)
        return BestMove(_wins(best.verdict), to_move(sum, best.mv) if best.has_move else None, reason)

    def line(self, sum: Position, player: Player) -> list[Move]:
        """A whole game of best moves, which `player` starts. She wins if their number is odd."""
        line, position = [], cast(Any, sum)
        for move in move_list("", self._ask, lib.sumsolve_solve_line, _c_sum(sum), c_player(player)):
            line.append(replace(move, _source=position))
            position = position.play(move)
        return line

    def ponder(self, sum: Position, opponent: Player) -> None:
        """Thinks on another thread while `opponent` is to move, until this solver's next search."""
        check(lib.sumsolve_solver_ponder(self._handle, _c_sum(sum), c_player(opponent)))
        _pondering.add(self)

    def stop_pondering(self) -> None:
        check(lib.sumsolve_solver_stop_pondering(self._handle))

    def is_pondering(self) -> bool:
        return bool(output("bool", lib.sumsolve_solver_is_pondering, self._handle))

    def probe_board(self, board: EngineBoard, player: Player) -> bool | None:
        """Whether `player` wins a `Board` by moving first, or None if that takes a search."""
        arguments = self._handle, _c_board(board), c_player(player)
        return _wins(output("sumsolve_verdict", lib.sumsolve_probe_board, *arguments))

    def estimate(self, board: EngineBoard, player: Player) -> float:
        """A guess at the seconds that solving a `Board` takes. Half of such boards take less."""
        return float(output("double", lib.sumsolve_estimate, self._handle, _c_board(board), c_player(player)))

    def regions(self, board: EngineBoard) -> list[Region]:
        """The parts of a `Board` that no move elsewhere changes, with what is known of each without a search."""
        array = ffi.new("sumsolve_region[]", _MOST_REGIONS)
        count = output("size_t", lib.sumsolve_regions, self._handle, _c_board(board), array, _MOST_REGIONS)
        return [_to_region(array[at]) for at in range(count)]

    def solve_board(self, board: EngineBoard, player: Player) -> bool:
        """`solve` on a `Board`. It chooses no move, and leaves its answer for `probe_board`."""
        return bool(self._ask("bool", lib.sumsolve_solve_board, _c_board(board), c_player(player)))

    def best_board_move(self, board: EngineBoard, player: Player) -> BestMove[CellMove]:
        """`best_move` on a `Board`."""
        best = ffi.new("sumsolve_best_board_move*")
        reason = self._run_anytime(lib.sumsolve_solve_best_board_move, _c_board(board), c_player(player), best)
        return BestMove(_wins(best.verdict), to_cell_move(best.mv) if best.has_move else None, reason)

    def _run_anytime(self, function: C, *arguments: object) -> StopReason | None:
        try:
            self._run(function, *arguments)
        except Stopped as stopped:
            return stopped.reason
        return None

    def _ask(self, kind: str, function: C, *inputs: object) -> Any:
        answer = ffi.new(kind + "*")
        self._run(function, *inputs, answer)
        return answer[0]

    def _run(self, function: C, *arguments: object) -> None:
        watch = self._watch
        # Only the main thread gets signals, so the others need never take the GIL.
        is_polled = watch.callback is not None or threading.get_ident() == threading.main_thread().ident
        if is_polled != self._is_polled:
            check(lib.sumsolve_solver_set_callback(self._handle, _POLL if is_polled else ffi.NULL, self._payload))
            self._is_polled = is_polled
        status = function(self._handle, *arguments)
        if watch.raised is not None:
            raised, watch.raised = watch.raised, None
            raise raised
        if status == lib.SUMSOLVE_STOPPED:
            message = last_message()
            reason = output("sumsolve_stop_reason", lib.sumsolve_solver_stop_reason, self._handle)
            raise Stopped(message, StopReason(reason))
        check(status)


_pondering: weakref.WeakSet[Solver] = weakref.WeakSet()


@atexit.register
def _stop_pondering() -> None:
    """No thread may call a user's rules once the interpreter is shutting down, and the child of a fork has none."""
    for solver in list(_pondering):
        lib.sumsolve_solver_stop_pondering(solver._handle)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_stop_pondering)


def _to_region(region: C) -> Region:
    cells = region.cells.high << 64 | region.cells.low
    known = (Fraction(region.mean), Fraction(region.temperature)) if region.is_known else (None, None)
    return Region([cell for cell in range(128) if cells >> cell & 1], region.lower, region.upper, *known)


def _to_ranked_move(sum: Position, ranked: C) -> RankedMove:
    return RankedMove(to_move(sum, ranked.mv), to_bound(ranked.lower), to_bound(ranked.upper))
