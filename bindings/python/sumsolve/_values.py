"""The small values that questions take and give."""

from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Self, TypeVar

from ._library import lib
from ._strict import Symbol, record
from ._text import printable


class _Named(Symbol):
    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    def __str__(self) -> str:
        return self.name


class Player(_Named):
    """Left is Black, X and vertical; positive values favour her."""

    LEFT = lib.SUMSOLVE_LEFT
    RIGHT = lib.SUMSOLVE_RIGHT

    def opponent(self) -> "Player":
        return Player.RIGHT if self is Player.LEFT else Player.LEFT


class Outcome(_Named):
    """Who wins: Left, Right, the next player or the previous one."""

    L = lib.SUMSOLVE_OUTCOME_L
    R = lib.SUMSOLVE_OUTCOME_R
    N = lib.SUMSOLVE_OUTCOME_N
    P = lib.SUMSOLVE_OUTCOME_P


class Operator(_Named):
    """What `apply` does to a game. Each is also a method of positions, as in `g.cool(1)`."""

    COOL = lib.SUMSOLVE_OPERATOR_COOL
    FREEZE = lib.SUMSOLVE_OPERATOR_FREEZE
    HEAT = lib.SUMSOLVE_OPERATOR_HEAT
    OVERHEAT = lib.SUMSOLVE_OPERATOR_OVERHEAT
    NORTON_MULTIPLY = lib.SUMSOLVE_OPERATOR_NORTON_MULTIPLY
    ORDINAL_SUM = lib.SUMSOLVE_OPERATOR_ORDINAL_SUM
    REDUCE = lib.SUMSOLVE_OPERATOR_REDUCE
    POW = lib.SUMSOLVE_OPERATOR_POW
    POW_TO = lib.SUMSOLVE_OPERATOR_POW_TO


class Comparison(_Named):
    """How G stands to H."""

    LESS = lib.SUMSOLVE_COMPARISON_LESS
    EQUAL = lib.SUMSOLVE_COMPARISON_EQUAL
    GREATER = lib.SUMSOLVE_COMPARISON_GREATER
    CONFUSED = lib.SUMSOLVE_COMPARISON_CONFUSED


class StopReason(_Named):
    """Why a question has no answer."""

    TIME = lib.SUMSOLVE_STOP_TIME
    NODES = lib.SUMSOLVE_STOP_NODES
    CALLBACK = lib.SUMSOLVE_STOP_CALLBACK
    INTERRUPT = lib.SUMSOLVE_STOP_INTERRUPT
    MEMORY = lib.SUMSOLVE_STOP_MEMORY


class Method(_Named):
    """How a margin is searched for."""

    COMBINED = lib.SUMSOLVE_METHOD_COMBINED
    DFPN = lib.SUMSOLVE_METHOD_DFPN
    WPNS = lib.SUMSOLVE_METHOD_WPNS
    ALPHA_BETA = lib.SUMSOLVE_METHOD_ALPHA_BETA
    MCTS = lib.SUMSOLVE_METHOD_MCTS


class Scoring(_Named):
    """A way to say by how much the player to move wins."""

    MARGIN = lib.SUMSOLVE_SCORING_MARGIN
    TERRITORY = lib.SUMSOLVE_SCORING_TERRITORY


class Cell(IntEnum):
    """What a cell holds. In Battle Sheep, n is a stack of Left's and -n one of Right's."""

    EMPTY = lib.SUMSOLVE_CELL_EMPTY
    LEFT = lib.SUMSOLVE_CELL_LEFT
    RIGHT = lib.SUMSOLVE_CELL_RIGHT
    BLOCKED = lib.SUMSOLVE_CELL_BLOCKED


@record
@dataclass(frozen=True, slots=True)
class Move:
    """A move. It has a meaning only in the position that listed it, and its code may change between versions."""

    code: int
    #: The game's place in its sum.
    index: int
    player: Player
    #: The position that listed it, or else its text.
    _source: Any = field(default="", compare=False)

    @property
    def text(self) -> str:
        """As `move_text` of the position that listed it."""
        source = getattr(self, "_source", "")
        return source if isinstance(source, str) else str(source.move_text(self))

    def __repr__(self) -> str:
        return printable(self.text) or f"Move({self.code}, {self.index}, {self.player!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.code, self.index, self.player, self.text)


@record
class CellMove(NamedTuple):
    """A move on a board whose cells are numbered row by row from 0."""

    from_: int
    to: int
    #: The arrow in Amazons, the stone that splits in Fission, the sheep that move, or 1 for a fall to the right.
    extra: int = 0


@record
class RatedMove(NamedTuple):
    """A move on a `Board`. Within one position, a rating of 64 more is about e times as likely to be the best move."""

    move: CellMove
    rating: int


MoveT = TypeVar("MoveT", Move, CellMove)


@dataclass(frozen=True)
class BestMove(Generic[MoveT]):
    """What to play, whether or not a limit was reached."""

    #: Whether the player to move wins, if that is proved.
    wins: bool | None
    #: A winning move, the hardest to refute, or the most promising that is not refuted yet. None if she has none.
    move: MoveT | None
    stop_reason: StopReason | None


@dataclass(frozen=True)
class Scale:
    """A rising sequence of games, one for each integer k."""

    kind: int
    exponent: int = 0

    @classmethod
    def numbers(cls, exponent: int = 0) -> Self:
        """k / 2^exponent."""
        return cls(lib.SUMSOLVE_SCALE_NUMBERS, exponent)

    @classmethod
    def ups(cls) -> Self:
        """k ups."""
        return cls(lib.SUMSOLVE_SCALE_UPS)

    @classmethod
    def ups_star(cls) -> Self:
        """k ups plus star."""
        return cls(lib.SUMSOLVE_SCALE_UPS_STAR)


@record
class Bounds(NamedTuple):
    """Two integers. One that lies past its scale, or is not known, is an infinite float."""

    lower: int | float
    upper: int | float


@record
class ProvedPeriod(NamedTuple):
    """The nim values of an octal game repeat after `length` heaps, from the heap `start` on."""

    start: int
    length: int


@record
class Score(NamedTuple):
    """What is known of the score of the player to move, whether or not a limit was reached."""

    lower: int | float
    upper: int | float
    best_move: Move | None
    is_proved_best: bool
    stop_reason: StopReason | None

    def exact(self) -> int | None:
        """The score, if the bounds meet."""
        return int(self.lower) if self.lower == self.upper else None


@record
class RankedMove(NamedTuple):
    """A move, with proved bounds on the score that it reaches."""

    move: Move
    lower: int | float
    upper: int | float


@record
class Point(NamedTuple):
    """A corner of a thermograph's wall."""

    value: Fraction
    temperature: Fraction


@record
class ExactValue(NamedTuple):
    """A dyadic number, plus a multiple of up, plus a nimber."""

    number: Fraction | int = 0
    ups: int = 0
    nimber: int = 0


@record
class Region(NamedTuple):
    """A part of a board, with bounds on its stops. The C header describes each field."""

    cells: list[int]
    lower: float
    upper: float
    mean: Fraction | None
    temperature: Fraction | None


@record
class Statistics(NamedTuple):
    """What a question cost. The C header describes each measure."""

    nodes: int
    learning_nodes: int
    table_hits: int
    table_misses: int
    term_hits: int
    term_misses: int
    terms_learned: int
    max_depth: int
    max_terms: int
    microseconds: int
    options_examined: int
    options_kept: int
    proved_millionths: int
    microseconds_left: int
