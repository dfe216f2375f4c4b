"""One line of a sweep's table."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias

from .._strict import record
from .._text import printable


class Status(StrEnum):
    SOLVED = "solved"
    #: A limit was reached.
    STOPPED = "stopped"
    #: The position is bad, the question does not apply to it, or it keeps killing its worker.
    ERROR = "error"


@record
@dataclass(frozen=True)
class Row:
    """A member of a family and a question, with its result or the cause that it has none."""

    parameters: Mapping[str, Any]
    position: str
    status: Status
    result: Any = None
    cause: str = ""
    seconds: float = 0.0
    nodes: int = 0
    question: str = ""


#: The columns that follow the parameters'.
COLUMNS = ("position", "question", "status", "result", "cause", "seconds", "nodes", "format")

#: The texts of a member's parameters, that of its position, and the name of the question.
Key: TypeAlias = tuple[tuple[str, ...], str, str]


def key_of(parameters: Mapping[str, Any], position: str, question: str) -> Key:
    return tuple(map(printable, map(str, parameters.values()))), position, question
