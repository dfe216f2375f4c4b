"""The questions of a sweep, and the text in which each one's results are kept."""

import json
import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from .._errors import InputError, Stopped
from .._games import Position
from .._solver import Solver
from .._text import printable
from .._values import Operator, Outcome, Player, Scoring

Ask: TypeAlias = Callable[[Solver, Position], Any]

NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")


class Kind(NamedTuple):
    """A type of result. `read` raises `ValueError` or `KeyError` for a text that `write` cannot have made."""

    write: Callable[[Any], str]
    read: Callable[[str], Any]
    #: Those whose results surely read back as they are.
    kept_types: tuple[type, ...] = ()


class Question(NamedTuple):
    name: str
    ask: Ask
    kind: Kind


def _is_dyadic(number: Fraction | int) -> bool:
    return number.denominator.bit_count() == 1


def _write_dyadic(number: Fraction | int) -> str:
    """An exact decimal. A spreadsheet would take 1/2 for a date, and -1/2 for a formula."""
    places = number.denominator.bit_length() - 1
    return format(Decimal(f"{number.numerator * 5**places}e-{places}"), "f")


def _read_dyadic(text: str) -> Fraction:
    number = Fraction(Decimal(text)) if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?(E-[0-9]{1,2})?", text) else None
    if number is None or not _is_dyadic(number):
        raise ValueError(text)
    return number


def _write_any(value: object) -> str:
    if isinstance(value, int | Fraction) and not isinstance(value, bool) and _is_dyadic(value):
        return _write_dyadic(value)
    return printable(str(value))


def _read_any(text: str) -> object:
    if NUMBER.fullmatch(text):
        number = Fraction(text)
        return int(number) if number.denominator == 1 else number if _is_dyadic(number) else float(number)
    # Spreadsheets write truth values in capitals.
    return {"TRUE": True, "FALSE": False}.get(text.upper(), text)


def _write_win(wins: bool) -> str:
    return "Win" if wins else "Loss"


def _read_win(text: str) -> bool:
    return {"Win": True, "Loss": False}[text]


def _read_outcome(text: str) -> Outcome:
    return Outcome[text]


_WIN, _OUTCOME = Kind(_write_win, _read_win, (bool,)), Kind(str, _read_outcome, (Outcome,))
_INTEGER, _DYADIC = Kind(str, int, (int,)), Kind(_write_dyadic, _read_dyadic, (Fraction,))
_TEXT, _MOVES, _ANY = Kind(_write_any, str), Kind(json.dumps, json.loads), Kind(_write_any, _read_any)


def _exact_score(solver: Solver, position: Position, player: Player, scoring: Scoring) -> int | float:
    score = solver.score(position, player, scoring)
    if score.lower != score.upper and score.stop_reason:
        limit = score.stop_reason.name.lower()
        raise Stopped(f"stopped ({limit}) with the score in {score.lower}..{score.upper}", score.stop_reason)
    return score.lower


def _move_texts(solver: Solver, position: Position, player: Player, method: str) -> list[str]:
    return sorted(map(position.move_text, getattr(solver, method)(position, player)))


def _for_player(player: Player, letter: str) -> list[Question]:
    return [
        Question(letter, partial(Solver.solve, player=player), _WIN),
        Question(f"misere {letter}", partial(Solver.misere, player=player), _WIN),
        Question(f"{player.name.lower()} stop", partial(Solver.stop, player=player), _DYADIC),
        *(
            Question(
                f"{scoring.name.lower()} {letter}", partial(_exact_score, player=player, scoring=scoring), _INTEGER
            )
            for scoring in Scoring
        ),
        *(
            Question(f"{which} {letter}", partial(_move_texts, player=player, method=which.replace(" ", "_")), _MOVES)
            for which in ("winning moves", "undominated moves", "misere winning moves")
        ),
    ]


#: Under the names that the input language gives them.
QUESTIONS = [
    Question("outcome", Solver.outcome, _OUTCOME),
    Question("N", Solver.nim_value, _INTEGER),
    Question("mean", Solver.mean, _DYADIC),
    Question("temperature", Solver.temperature, _DYADIC),
    Question("thermograph", Solver.thermograph, _TEXT),
    Question("value", Solver.canonical_form, _TEXT),
    Question("reduced value", partial(Solver.apply, operator=Operator.REDUCE), _TEXT),
    Question("atomic weight", Solver.atomic_weight, _TEXT),
    Question("misere outcome", Solver.misere_outcome, _OUTCOME),
    Question("misere N", Solver.misere_nim_value, _INTEGER),
    Question("genus", Solver.genus, _TEXT),
    Question("misere value", Solver.misere_value, _TEXT),
    Question("simplest", Solver.simplest_equal, _TEXT),
    *_for_player(Player.LEFT, "B"),
    *_for_player(Player.RIGHT, "W"),
]
#: The questions whose results are games.
FORMS = ("value", "reduced value", "atomic weight")
_METHOD_NAMES = {
    "nim value": "n",
    "misere nim value": "misere n",
    "canonical form": "value",
    "simplest equal": "simplest",
}


def find_question(question: str | Ask) -> Question:
    if not isinstance(question, str):
        if not callable(question):
            raise TypeError(f"a question is a name or a function, not {question!r}")
        return Question(printable(getattr(question, "__name__", "<unnamed>")) + "()", question, _ANY)
    name = " ".join(re.split(r"[\s_]+", question.strip().lower()))
    for known in QUESTIONS:
        if known.name.lower() == _METHOD_NAMES.get(name, name):
            return known
    raise InputError(f"no question is named {question!r}; there are {', '.join(known.name for known in QUESTIONS)}")


def find_questions(questions: str | Ask | Iterable[str | Ask]) -> list[Question]:
    """One question, several, or their names between commas."""
    if isinstance(questions, str):
        questions = questions.split(",")
    found = [find_question(one) for one in (questions if isinstance(questions, Iterable) else [questions])]
    if not found or len({question.name for question in found}) < len(found):
        raise InputError("a sweep needs at least one question, and each with a name of its own")
    return found


def saved_question(name: str) -> Question:
    """The question that has this name in a file. A function's results can be read without it."""
    return Question(name, _lost, _ANY) if name.endswith("()") else find_question(name)


def _lost(solver: Solver, position: Position) -> None:
    raise InputError("a file holds only the name of a function")


def read_parameter(text: str) -> object:
    """A number or a truth value, if it has exactly this text."""
    value = Fraction(text) if re.fullmatch(r"-?[0-9]+/[1-9][0-9]*", text) else _read_any(text)
    return value if str(value) == text else float(text) if NUMBER.fullmatch(text) and "." in text else text
