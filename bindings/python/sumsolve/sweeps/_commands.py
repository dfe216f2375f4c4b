"""What the package's commands share."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from .._errors import Error, InputError
from .._ruleset import Ruleset
from .._text import printable
from ._lines import read_lines


class Once(argparse.Action):
    """Stores a value, and refuses a second, which would leave the first without effect."""

    def __call__(
        self, parser: argparse.ArgumentParser, namespace: argparse.Namespace, values: Any, flag: str | None = None
    ) -> None:
        if flag and getattr(namespace, self.dest) is not None:
            parser.error(f"{flag} is given twice, but takes only one value")
        setattr(namespace, self.dest, values)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))

    def add_rules(self) -> None:
        """Adds the option whose files `read_rules` takes."""
        purpose = "add the game that a file of rules defines"
        self.add_argument("--rules", action="append", default=[], type=Path, metavar="FILE", help=purpose)


def read_rules(paths: Sequence[Path]) -> dict[str, Ruleset]:
    """By their titles in lower case."""
    rulesets: dict[str, Ruleset] = {}
    for path in paths:
        try:
            ruleset = Ruleset.from_text("".join(read_lines(path)))
        except Error as error:
            raise InputError(f"{path}: {error}") from error
        if rulesets.setdefault(ruleset.name().lower(), ruleset).text() != ruleset.text():
            raise InputError(f"{path}: an earlier file has other rules titled {ruleset.name()}")
    return rulesets


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)
