"""Decides who wins a sum of combinatorial games, by search.

>>> Game("clobber_1xn", "XOXOXO").outcome()
Outcome.P
>>> Game("nimber", "3") + Game("nimber", "5") == Game("nimber", "6")
True
"""

from ._board import Board
from ._cache import Cache
from ._errors import Error, ErrorKind, FileError, InputError, Stopped
from ._games import CanonicalForm, Game, Position, Sum
from ._graphs import graph_order
from ._library import ffi as _ffi
from ._library import lib as _lib
from ._moves import MoveResult, MoveTable, Strategy
from ._reader import Block, Case, Read, Reader
from ._rules import Graph, Grid, Rules
from ._ruleset import Ruleset
from ._shortcuts import default_cache
from ._solver import Solver, techniques
from ._thermograph import Thermograph
from ._values import (
    BestMove,
    Bounds,
    Cell,
    CellMove,
    Comparison,
    ExactValue,
    Method,
    Move,
    Operator,
    Outcome,
    Player,
    Point,
    ProvedPeriod,
    RankedMove,
    RatedMove,
    Region,
    Scale,
    Score,
    Scoring,
    Statistics,
    StopReason,
)
from .sweeps import Formula, Period, Progress, Row, Status, Table, divide, read_graphs, sweep

__all__ = [
    "BestMove",
    "Block",
    "Board",
    "Bounds",
    "Cache",
    "CanonicalForm",
    "Case",
    "Cell",
    "CellMove",
    "Comparison",
    "Error",
    "ErrorKind",
    "ExactValue",
    "FileError",
    "Formula",
    "Game",
    "Graph",
    "Grid",
    "InputError",
    "Method",
    "Move",
    "MoveResult",
    "MoveTable",
    "Operator",
    "Outcome",
    "Period",
    "Player",
    "Point",
    "Position",
    "Progress",
    "ProvedPeriod",
    "RankedMove",
    "RatedMove",
    "Read",
    "Reader",
    "Region",
    "Row",
    "Rules",
    "Ruleset",
    "Scale",
    "Score",
    "Scoring",
    "Solver",
    "Statistics",
    "Status",
    "StopReason",
    "Stopped",
    "Strategy",
    "Sum",
    "Table",
    "Thermograph",
    "default_cache",
    "divide",
    "graph_order",
    "read_graphs",
    "sweep",
    "techniques",
]

__version__: str = _ffi.string(_lib.sumsolve_version()).decode()

# A pickle names a class by its module. Under the public name, it outlives any change to the private modules.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
