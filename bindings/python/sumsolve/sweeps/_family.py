"""Families of positions."""

import hashlib
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from .._errors import Error, InputError
from .._games import Position, Sum
from .._ruleset import Ruleset
from .._text import printable
from ._row import COLUMNS, Key, key_of
from ._template import Template

Source: TypeAlias = str | Callable[..., Position | str] | Iterable[Position | str]

# Each row is tested against these, and a union takes longer to make than to use.
_POSITION_OR_TEXT, _NO_POSITION = (str, Position), (str, Exception)


class Member(NamedTuple):
    parameters: dict[str, Any]
    #: The position, its text in the input language, or what went wrong in making it.
    position: Position | str | Exception
    #: What the table and the file know it by. It is empty if a function failed to make the position.
    text: str

    def key(self, question: str = "") -> Key:
        return key_of(self.parameters, self.text, question)


class Family:
    """The members of a template or function at each choice of parameters, or those of an iterable."""

    def __init__(self, source: Source, parameters: Mapping[str, Iterable[Any]], rulesets: Sequence[Ruleset]) -> None:
        self._source, self.names, self._rulesets = source, list(parameters), rulesets
        _check(source, parameters)
        # The first axis is gone through once, and so may have no end.
        self._axes = [
            axis if index == 0 or isinstance(axis, Sequence) else list(axis)
            for index, axis in enumerate(parameters.values())
        ]

    def size(self) -> int | None:
        is_generated = isinstance(self._source, str) or callable(self._source)
        axes: Sequence[object] = self._axes if is_generated else [self._source]
        sizes = [len(axis) for axis in axes if isinstance(axis, Sized)]
        return math.prod(sizes) if len(sizes) == len(axes) else None

    def __iter__(self) -> Iterator[Member]:
        # Users' rulesets may share a name, so their games may differ although they read the same.
        met: Counter[Key] = Counter()
        for member in map(self._read, self._members()) if self._rulesets else self._members():
            if not isinstance(member.position, _NO_POSITION) and not member.position._is_built_in():
                games = member.position.games()
                if texts := [rules for game in games if (rules := game.rules_text())]:
                    digest = hashlib.sha256("".join(texts).encode()).hexdigest()[:12]
                    member = member._replace(text=f"{member.text} /* rules {digest} */")
                met[member.key()] += not all(game._is_built_in() or game.rules_text() for game in games)
                if (count := met[member.key()]) > 1:
                    member = member._replace(text=f"{member.text} /* {count} */")
            yield member

    def _read(self, member: Member) -> Member:
        """A worker reads only the titles that are built in."""
        if not isinstance(member.position, str):
            return member
        try:
            return member._replace(position=Sum.parse(member.position, self._rulesets))
        except Error as error:
            return member._replace(position=error)

    def _members(self) -> Iterator[Member]:
        source = self._source
        if isinstance(source, str) or callable(source):
            make = Template(source, self.names).fill if isinstance(source, str) else lambda choice: source(**choice)
            for choice in self._choices({}):
                try:
                    member = _member(choice, make(choice))
                except Exception as error:
                    member = Member(choice, error, "")
                yield member
        else:
            yield from (_member({}, position) for position in source)

    def _choices(self, earlier: dict[str, Any]) -> Iterator[dict[str, Any]]:
        """Unlike `itertools.product`, this does not list the axes first."""
        if not self.names:
            return iter([{}])
        name = self.names[len(earlier)]
        choices = ({**earlier, name: value} for value in self._axes[len(earlier)])
        return choices if name == self.names[-1] else chain.from_iterable(map(self._choices, choices))


def _member(choice: dict[str, Any], position: object) -> Member:
    if isinstance(position, _POSITION_OR_TEXT):
        return Member(choice, position, printable(str(position).strip()))
    error = TypeError(f"expected a Game, a Sum or a text, not {type(position).__name__}")
    return Member(choice, error, "" if choice else printable(repr(position)))


def _check(source: Source, parameters: Mapping[str, Iterable[Any]]) -> None:
    for name, axis in parameters.items():
        if name in COLUMNS:
            raise InputError(f"{name!r} is the name of a column, and so cannot be that of a parameter")
        if isinstance(axis, str) or not isinstance(axis, Iterable):
            raise InputError(f"{name!r} is no option of a sweep, and {axis!r} is no range or list for a parameter")
    if isinstance(source, str):
        placeholders = Template(source, parameters).names
        if missing := placeholders - set(parameters):
            raise InputError(f"the family has {{{min(missing)}}}, but no values are given for it")
        if unused := set(parameters) - placeholders:
            raise InputError(f"values are given for {min(unused)}, but the family has no {{{min(unused)}}}")
    elif parameters and not callable(source):
        raise InputError(f"values are given for {min(parameters)}, but only a template or a function has parameters")
