"""Games and sums, as values."""

from __future__ import annotations

import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from numbers import Rational
from pickle import PicklingError
from typing import Any, Protocol, Self, TypeAlias, Unpack

from . import _drawing, _latex
from ._calls import c_move, c_player, c_text, handle, move_list, output, string, to_cell_move, to_move
from ._errors import InputError, check
from ._library import C, ffi, lib
from ._shortcuts import Limits, Questions, solver
from ._strict import unlike
from ._text import printable
from ._values import CellMove, Comparison, Move, Operator, Player


class Ruleset(Protocol):
    """What a game needs of a `sumsolve.Ruleset`."""

    _handle: C

    def name(self) -> str: ...

    def parse(self, text: str) -> Game: ...


#: The rulesets that a game may be of, where None stands for the built-in ones. The library tells only a ruleset's name,
#: so there are several if the game was derived from a sum in which they share it.
Origin: TypeAlias = "tuple[Ruleset | None, ...]"
BUILT_IN: Origin = (None,)

Operand: TypeAlias = "Position | int | Fraction"


class Position(Questions["Sum", "CanonicalForm"], ABC):
    """What a `Game`, a `Sum` and a `CanonicalForm` have in common. None ever changes.

    The operators take games, sums, integers and dyadic fractions. Comparisons are of values, and so are searches; the
    order is partial, and where two games are confused only `!=` holds. Equal games look different, so there is no hash.
    """

    @property
    @abstractmethod
    def _sum_handle(self) -> C: ...

    @abstractmethod
    def games(self) -> list[Game]:
        """The summands."""

    @abstractmethod
    def negative(self) -> Self:
        """The position with the roles of the players exchanged."""

    @abstractmethod
    def moves(self, player: Player) -> list[Move]:
        """Every legal move of `player`."""

    @abstractmethod
    def move_text(self, move: Move) -> str:
        """The text of a move. In a sum of two games or more it starts with the game's index and a colon."""

    @abstractmethod
    def play(self, move: Move) -> Self:
        """The position after a move."""

    def _is_built_in(self) -> bool:
        return all(game._origin == BUILT_IN for game in self.games())

    def _drawn(self) -> list[_drawing.Drawn]:
        return [
            _drawing.Drawn(g.ruleset_name(), g.text(), g._is_built_in(), bool(g.rules_text())) for g in self.games()
        ]

    def _derived(self, sum_handle: C) -> Sum:
        """A sum made of parts of this position's games, and of `game` expressions."""
        origins: dict[str, dict[Ruleset | None, None]] = {"game": {None: None}}
        for game in self.games():
            origins.setdefault(game.ruleset_name(), {}).update(dict.fromkeys(game._origin))
        names = (game.ruleset_name() for game in Sum._of(sum_handle).games())
        return Sum._of(sum_handle, tuple(tuple(origins.get(name, BUILT_IN)) for name in names))

    def _form(self, text: str, stops: int) -> CanonicalForm:
        return CanonicalForm(text, stops)

    def apply(
        self, operator: Operator, *operands: Operand, max_size: int | None = None, **limits: Unpack[Limits]
    ) -> CanonicalForm:
        """The canonical form of what `operator` makes of this position and the operands."""
        return solver(limits).apply(self, operator, _operands(operands), max_size)

    def cool(self, by: Operand, **limits: Unpack[Limits]) -> CanonicalForm:
        return self.apply(Operator.COOL, by, **limits)

    def freeze(self, **limits: Unpack[Limits]) -> CanonicalForm:
        return self.apply(Operator.FREEZE, **limits)

    def heat(self, by: Operand, **limits: Unpack[Limits]) -> CanonicalForm:
        return self.apply(Operator.HEAT, by, **limits)

    def overheat(self, start: Operand, end: Operand, **limits: Unpack[Limits]) -> CanonicalForm:
        return self.apply(Operator.OVERHEAT, start, end, **limits)

    def norton_multiply(self, unit: Operand, **limits: Unpack[Limits]) -> CanonicalForm:
        return self.apply(Operator.NORTON_MULTIPLY, unit, **limits)

    def ordinal_sum(self, top: Operand, **limits: Unpack[Limits]) -> CanonicalForm:
        """G:H, with the options of this position as it is written."""
        return self.apply(Operator.ORDINAL_SUM, top, **limits)

    def pow(self, exponent: Operand, **limits: Unpack[Limits]) -> CanonicalForm:
        """CGSuite's `Pow`, of a game {0|H}: for up and an integer n, that is up-nth."""
        return self.apply(Operator.POW, exponent, **limits)

    def pow_to(self, exponent: Operand, **limits: Unpack[Limits]) -> CanonicalForm:
        """CGSuite's `PowTo`: for up and an integer n, the sum of its first n powers."""
        return self.apply(Operator.POW_TO, exponent, **limits)

    def reduce(self, **limits: Unpack[Limits]) -> CanonicalForm:
        """The reduced canonical form."""
        return self.apply(Operator.REDUCE, **limits)

    def __neg__(self) -> Self:
        return self.negative()

    def __pos__(self) -> Self:
        return self

    def __add__(self, other: Operand) -> Sum:
        return NotImplemented if (h := _operand(other)) is None else Sum((self, h))

    def __radd__(self, other: Operand) -> Sum:
        return NotImplemented if (h := _operand(other)) is None else Sum((h, self))

    def __sub__(self, other: Operand) -> Sum:
        return NotImplemented if (h := _operand(other)) is None else Sum((self, -h))

    def __rsub__(self, other: Operand) -> Sum:
        return NotImplemented if (h := _operand(other)) is None else Sum((h, -self))

    def __mul__(self, copies: int) -> Sum:
        games = (self if operator.index(copies) >= 0 else -self).games()
        return Sum(game for _ in range(abs(copies) if games else 0) for game in games)

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Fraction) and other.denominator.bit_count() != 1:
            return False
        return unlike(self, other) if (h := _operand(other)) is None else self.compare(h) is Comparison.EQUAL

    def __gt__(self, other: Operand) -> bool:
        return NotImplemented if (h := _operand(other)) is None else self.compare(h) is Comparison.GREATER

    def __lt__(self, other: Operand) -> bool:
        return NotImplemented if (h := _operand(other)) is None else self.compare(h) is Comparison.LESS

    def __ge__(self, other: Operand) -> bool:
        return NotImplemented if (h := _operand(other)) is None else solver().is_at_least(self, h)

    def __le__(self, other: Operand) -> bool:
        return NotImplemented if (h := _operand(other)) is None else solver().is_at_least(h, self)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __str__(self) -> str:
        """The position in the input language."""
        return printable(string(lib.sumsolve_sum_text, self._sum_handle))

    def svg(self) -> str:
        """An SVG document that shows each board, with the coordinates of its move texts."""
        return _drawing.svg(self._drawn())

    def latex(self) -> str:
        """LaTeX for each summand: a TikZ picture of a board or a graph, or the formula of a value."""
        return " $+$ ".join(map(_latex.game, self._drawn())) or "$0$"

    def _repr_svg_(self) -> str:
        return self.svg()


def _operand(value: object) -> Position | None:
    if isinstance(value, Position):
        return value
    if isinstance(value, float):
        # Otherwise `game == 0.5` would be false whatever the game.
        raise TypeError("a game cannot be combined with a float; use a Fraction")
    if not isinstance(value, Rational) or int(value.denominator).bit_count() != 1:
        return None
    if value.denominator != 1:
        return Game("dyadic_rational", str(value))
    return Game("integer_game", str(int(value.numerator))) if value else Sum()


def _operands(values: Iterable[object]) -> list[Position]:
    games = [_operand(value) for value in values]
    if any(game is None for game in games):
        raise TypeError("an operand is a game, an integer or a fraction over a power of two")
    return [game for game in games if game is not None]


class Game(Position):
    """A position of some ruleset, such as `Game("clobber", "XO|OX")`.

    The ruleset's name may follow the words `negative` and `impartial`.
    """

    def __init__(self, ruleset: str | Ruleset, text: str) -> None:
        if isinstance(ruleset, str):
            self._handle = handle("game", lib.sumsolve_game_parse, c_text(ruleset), c_text(text))
            self._origin: Origin = BUILT_IN
        else:
            game = ruleset.parse(text)
            self._handle, self._origin = game._handle, game._origin

    @classmethod
    def _of(cls, game: C, origin: Origin = BUILT_IN) -> Self:
        self = cls.__new__(cls)
        self._handle, self._origin = game, origin
        return self

    @classmethod
    def from_cells(
        cls, ruleset: str, rows: int, columns: int, cells: Iterable[int], parameters: Sequence[int] = ()
    ) -> Self:
        """A built-in board from its `Cell` values, row by row. `parameters` stand before the colon in its text."""
        cells = list(cells)
        if min(rows, columns) < 0 or len(cells) != rows * columns:
            raise InputError(f"{len(cells)} cells do not make a board of {rows} rows and {columns} columns")
        arguments = c_text(ruleset), rows, columns, cells, list(parameters), len(parameters)
        return cls._of(handle("game", lib.sumsolve_game_from_cells, *arguments))

    @staticmethod
    def from_options(
        left: Iterable[Operand], right: Iterable[Operand], max_size: int | None = None, **limits: Unpack[Limits]
    ) -> Game:
        """The `game` whose options are the canonical forms of these."""
        return Game._of(solver(limits)._game_of_options(_operands(left), _operands(right), max_size))

    @cached_property
    def _sum_handle(self) -> C:
        return Sum((self,))._handle

    def _made_by(self, function: C) -> Self:
        return self._of(handle("game", function, self._handle), self._origin)

    def _is_built_in(self) -> bool:
        return self._origin == BUILT_IN

    def games(self) -> list[Game]:
        return [self]

    def ruleset_name(self) -> str:
        return string(lib.sumsolve_game_ruleset_name, self._handle)

    def text(self) -> str:
        """The position as text that reads back under `ruleset_name()`."""
        return string(lib.sumsolve_game_text, self._handle)

    def rules_text(self) -> str | None:
        """The text of its rules, if they were given as one."""
        return string(lib.sumsolve_game_rules_text, self._handle) or None

    def mcgs_text(self) -> str:
        return string(lib.sumsolve_game_mcgs_text, self._handle)

    def is_impartial(self) -> bool:
        return bool(output("bool", lib.sumsolve_game_is_impartial, self._handle))

    def impartial(self) -> Self:
        """The version in which either player may make either player's moves."""
        return self._made_by(lib.sumsolve_game_impartial)

    def negative(self) -> Self:
        return self._made_by(lib.sumsolve_game_negative)

    def split(self) -> Sum:
        """The independent parts, without those in which nobody can move."""
        return self._derived(handle("sum", lib.sumsolve_game_split, self._handle))

    def moves(self, player: Player) -> list[Move]:
        return move_list(self, output, lib.sumsolve_game_moves, self._handle, c_player(player))

    def move_text(self, move: Move) -> str:
        return string(lib.sumsolve_game_move_text, self._handle, c_move(move))

    def parse_move(self, player: Player, text: str) -> Move:
        """The legal move of `player` with this text."""
        arguments = self._handle, c_player(player), c_text(text)
        return to_move(self, output("sumsolve_move", lib.sumsolve_game_parse_move, *arguments))

    def move_cells(self, move: Move) -> CellMove:
        return to_cell_move(output("sumsolve_cell_move", lib.sumsolve_game_move_cells, self._handle, c_move(move)))

    def cell_move(self, player: Player, cells: CellMove) -> Move:
        """The legal move of `player` with these cells."""
        arguments = self._handle, c_player(player), CellMove(*cells)
        return to_move(self, output("sumsolve_move", lib.sumsolve_game_cell_move, *arguments))

    def play(self, move: Move) -> Self:
        after = self._made_by(lib.sumsolve_game_clone)
        check(lib.sumsolve_game_play(after._handle, c_move(move)))
        return after

    def undo(self) -> Self:
        """The position before the last move."""
        before = self._made_by(lib.sumsolve_game_clone)
        check(lib.sumsolve_game_undo(before._handle))
        return before

    def __repr__(self) -> str:
        return f"Game({self.ruleset_name()!r}, {self.text()!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        name, (ruleset, *others) = self.ruleset_name(), self._origin
        if others:
            raise PicklingError(f"this game comes from a sum in which several rulesets are named {name!r}")
        if ruleset is None:
            return Game, (name, self.text())
        if name == ruleset.name():
            return Game, (ruleset, self.text())
        way = "impartial" if self.is_impartial() else "negative"
        return operator.methodcaller(way), (ruleset.parse(self.text()),)


class Sum(Position):
    """Games played side by side: a move is a move in any one of them. The empty sum is 0."""

    def __init__(self, games: Iterable[Position] = ()) -> None:
        self._handle = handle("sum", lib.sumsolve_sum_new)
        origins: list[Origin] = []
        for position in games:
            if not isinstance(position, Position):
                raise TypeError(f"a Sum is made of games, not of {type(position).__name__}; Sum.parse reads text")
            if isinstance(position, Sum) and not origins:
                # One call for all its games, since `total + game` in a loop comes here each time.
                self._handle = handle("sum", lib.sumsolve_sum_clone, position._handle)
                origins += position._origins
                continue
            for game in position.games():
                check(lib.sumsolve_sum_add(self._handle, game._handle))
                origins.append(game._origin)
        self._origins: tuple[Origin, ...] = tuple(origins)

    @classmethod
    def _of(cls, sum_handle: C, origins: tuple[Origin, ...] | None = None) -> Self:
        self = cls.__new__(cls)
        self._handle = sum_handle
        self._origins = (BUILT_IN,) * self.count() if origins is None else origins
        return self

    @classmethod
    def parse(cls, text: str, rulesets: Iterable[Ruleset] = ()) -> Self:
        """Reads titles and positions in the input language, such as "[clobber_1xn] XXO OX [nimber] 2".

        The names of `rulesets` are titles too.
        """
        if not (own := list(rulesets)):
            return cls._of(handle("sum", lib.sumsolve_sum_parse, c_text(text)))
        handles = [ruleset._handle for ruleset in own]
        return cls._among(handle("sum", lib.sumsolve_sum_parse_with, c_text(text), handles, len(own)), own)

    @classmethod
    def _among(cls, sum_handle: C, rulesets: Sequence[Ruleset]) -> Self:
        """A sum that was read with the names of these rulesets as titles. The last of a name counts."""
        if not rulesets:
            return cls._of(sum_handle)
        origins: dict[str, Origin] = {ruleset.name(): (ruleset,) for ruleset in rulesets}
        names = (game.ruleset_name().rpartition(" ")[2] for game in cls._of(sum_handle).games())
        return cls._of(sum_handle, tuple(origins.get(name, BUILT_IN) for name in names))

    @property
    def _sum_handle(self) -> C:
        return self._handle

    def _made_by(self, function: C) -> Self:
        return self._of(handle("sum", function, self._handle), self._origins)

    def count(self) -> int:
        """The number of games."""
        return int(output("size_t", lib.sumsolve_sum_count, self._handle))

    def game(self, index: int) -> Game:
        index = range(len(self._origins))[index]
        return Game._of(handle("game", lib.sumsolve_sum_game, self._handle, index), self._origins[index])

    def games(self) -> list[Game]:
        return [self.game(index) for index in range(len(self._origins))]

    def remove(self, index: int) -> Self:
        """The sum without the game at `index`."""
        index, rest = range(len(self._origins))[index], self._made_by(lib.sumsolve_sum_clone)
        check(lib.sumsolve_sum_remove(rest._handle, index))
        rest._origins = self._origins[:index] + self._origins[index + 1 :]
        return rest

    def text(self) -> str:
        """The sum as text that `parse` reads back, given the rulesets that are not built in."""
        return string(lib.sumsolve_sum_text, self._handle)

    def is_impartial(self) -> bool:
        return bool(output("bool", lib.sumsolve_sum_is_impartial, self._handle))

    def negative(self) -> Self:
        return self._made_by(lib.sumsolve_sum_negative)

    def split(self) -> Sum:
        """The independent parts of all the games."""
        return self._derived(handle("sum", lib.sumsolve_sum_split, self._handle))

    def moves(self, player: Player) -> list[Move]:
        return move_list(self, output, lib.sumsolve_sum_moves, self._handle, c_player(player))

    def move_text(self, move: Move) -> str:
        return string(lib.sumsolve_sum_move_text, self._handle, c_move(move))

    def parse_move(self, player: Player, text: str) -> Move:
        """The legal move of `player` with this text."""
        arguments = self._handle, c_player(player), c_text(text)
        return to_move(self, output("sumsolve_move", lib.sumsolve_sum_parse_move, *arguments))

    def play(self, move: Move) -> Self:
        after = self._made_by(lib.sumsolve_sum_clone)
        check(lib.sumsolve_sum_play(after._handle, c_move(move)))
        return after

    def undo(self) -> Self:
        """The sum before the last move that was played in it."""
        before = self._made_by(lib.sumsolve_sum_clone)
        check(lib.sumsolve_sum_undo(before._handle))
        return before

    def __repr__(self) -> str:
        return f"Sum({self.games()!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Sum, (self.games(),)


class CanonicalForm(Position):
    """A canonical form: its `text` in CGSuite's notation, and its number of `stops`.

    It compares, adds and plays as the game that it is. Equal games have one canonical form, so it has a hash.
    """

    def __init__(self, text: str, stops: int) -> None:
        self._text, self._stops = text, stops

    @property
    def text(self) -> str:
        return self._text

    @property
    def stops(self) -> int:
        return self._stops

    @cached_property
    def _facts(self) -> C:
        facts = ffi.new("sumsolve_form_facts*")
        check(lib.sumsolve_form_describe(c_text(self.text), facts))
        return facts

    @property
    def birthday(self) -> int:
        """The height of its tree."""
        return int(self._facts.birthday)

    @property
    def is_number(self) -> bool:
        return bool(self._facts.is_number)

    @property
    def is_integer(self) -> bool:
        return bool(self._facts.is_integer)

    @property
    def is_nimber(self) -> bool:
        return bool(self._facts.is_nimber)

    @property
    def is_infinitesimal(self) -> bool:
        """Whether both its stops are 0."""
        return bool(self._facts.is_infinitesimal)

    def options(self, player: Player) -> list[Self]:
        return [self.play(move) for move in self.moves(player)]

    @cached_property
    def _game(self) -> Game:
        return Game._of(handle("game", lib.sumsolve_game_from_form, c_text(self.text)))

    @property
    def _sum_handle(self) -> C:
        return self._game._sum_handle

    def _reduced(self, game: Game) -> Self:
        # A negative or an option is no larger than this form, which was within its limit.
        form = game.canonical_form(max_size=2**62)
        return type(self)(form.text, form.stops)

    def games(self) -> list[Game]:
        return [self._game]

    def negative(self) -> Self:
        return self._reduced(-self._game)

    def moves(self, player: Player) -> list[Move]:
        return move_list(self, output, lib.sumsolve_game_moves, self._game._handle, c_player(player))

    def move_text(self, move: Move) -> str:
        return self.play(move).text

    def play(self, move: Move) -> Self:
        return self._reduced(self._game.play(move))

    def latex(self) -> str:
        return _latex.value(self.text)

    def __hash__(self) -> int:
        # A number hashes as Python's numbers do, and in any other form the order of the options does not count.
        return hash(Fraction(self.text) if re.fullmatch(r"-?\d+(/\d+)?", self.text) else "".join(sorted(self.text)))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"CanonicalForm(text={self.text!r}, stops={self.stops})"

    def __reduce__(self) -> tuple[Any, ...]:
        return CanonicalForm, (self.text, self.stops)
