"""Rulesets for the tests, in a module that worker processes can import."""

import os
import time
from pathlib import Path

from sumsolve import Player, Rules


class Subtraction(Rules):
    is_impartial = True

    def __init__(self, *amounts, name="subtraction"):
        self.amounts, self.name = amounts, name

    def parse(self, text):
        return int(text)

    def options(self, heap, player):
        return [heap - amount for amount in self.amounts if amount <= heap]


class Clobber(Rules):
    """On a strip. A position is its text."""

    def options(self, row, player):
        own, other = "XO" if player is Player.LEFT else "OX"
        for at in range(len(row) - 1):
            if row[at : at + 2] == own + other:
                yield f"{row[:at]}.{own}{row[at + 2 :]}"
            if row[at : at + 2] == other + own:
                yield f"{row[:at]}{own}.{row[at + 2 :]}"

    def negative(self, row):
        return row.translate(str.maketrans("XO", "OX"))

    def split(self, row):
        return [part for part in row.split(".") if part]

    def normal_form(self, row):
        return min(row, row[::-1])


class Fatal:
    """The question of the nim value, which kills its process at the heap of 20: once, or else every time."""

    __name__ = "fatal"

    def __init__(self, once=None):
        self.once = once

    def __call__(self, solver, position):
        if position.game(0).text() == "20" and not (self.once and Path(self.once).exists()):
            if self.once:
                Path(self.once).touch()
            os.kill(os.getpid(), 9)
        time.sleep(0.01)
        return solver.nim_value(position)
