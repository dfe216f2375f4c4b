"""Solving a whole family of games, on this machine's cores or on a Dask cluster."""

from ._divide import divide
from ._graphs import read_graphs
from ._patterns import Formula
from ._period import Period
from ._row import Row, Status
from ._spread import Progress
from ._sweep import sweep
from ._table import Table

__all__ = ["Formula", "Period", "Progress", "Row", "Status", "Table", "divide", "read_graphs", "sweep"]
