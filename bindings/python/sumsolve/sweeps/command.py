"""Asks questions of a whole family of games, and writes a table.

examples:
  sumsolve-sweep "[clobber_1xn] (XO)^{n}" n=1..20
  sumsolve-sweep "[domineering] {m}x{n}" m=1..6 n=1..6 --timeout 10000 --output boards.csv --plot boards.svg
  sumsolve-sweep "[domineering] 2x{2*n+1}" n=0..5 --question value,temperature --output rows.tex
  sumsolve-sweep --all domineering 3x3 --question temperature
  sumsolve-sweep --rules jumps.rules "[jumps] .(XO)^{n}." n=1..10 --question value
  geng -c 6 | sumsolve-sweep --graphs snort --file /dev/stdin --question value
  sumsolve-sweep "[kayles] {n}" n=0..120 --question N --scheduler tcp://127.0.0.1:8786
"""

import argparse
import itertools
import operator
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from .._errors import Error, InputError
from .._games import Position
from .._ruleset import Ruleset
from ._commands import Once, Parser, read_rules, tell
from ._extras import require
from ._family import Source
from ._formats import FORMATS
from ._graphs import read_graphs
from ._lines import read_lines
from ._outputs import check_output, check_plot, check_table
from ._questions import QUESTIONS
from ._row import Status
from ._signals import unwinding
from ._sweep import sweep
from ._table import Table


def _parameter(text: str) -> tuple[str, Sequence[Any]]:
    name, _, values = (part.strip() for part in text.partition("="))
    if not name.isidentifier() or not values:
        raise argparse.ArgumentTypeError(f"expected something like n=1..20, not {text!r}")
    if name in sweep.__annotations__:
        raise argparse.ArgumentTypeError(f"a parameter cannot be named {name}")
    if span := re.fullmatch(r"(-?[0-9]{1,18})\.\.(-?[0-9]{1,18})(?::([1-9][0-9]*))?", values):
        if int(span[1]) > int(span[2]):
            raise argparse.ArgumentTypeError(f"the range {values} is empty")
        return name, range(int(span[1]), int(span[2]) + 1, int(span[3] or 1))
    if re.match(r"-?[0-9]+\s*\.\.", values):
        raise argparse.ArgumentTypeError(f"expected a range like 1..20 or 1..20:2, not {values!r}")
    return name, [int(value) if re.fullmatch(r"-?[0-9]+", value) else value for value in re.split(r"\s*,\s*", values)]


def _filter(text: str) -> Callable[[Any], bool]:
    orders = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
    if not (bound := re.fullmatch(r"\s*([<>]=?)\s*(.*)", text)):
        return lambda result: ({True: "Win", False: "Loss"}[result] if type(result) is bool else str(result)) == text
    order, number = orders[bound[1]], _number(bound[2])

    def is_within(result: Any) -> bool:
        if type(result) not in (int, Fraction):
            raise InputError(f"--keep {text} compares numbers, and the result {result} is none")
        return bool(order(result, number))

    return is_within


def _number(text: str) -> Fraction:
    if not re.fullmatch(r"-?[0-9]+(\.[0-9]+|/[1-9][0-9]*)?", text):
        raise argparse.ArgumentTypeError(f"expected a number, not {text!r}")
    return Fraction(text)


def _parser() -> argparse.ArgumentParser:
    parser = Parser("sumsolve-sweep", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = partial(parser.add_argument, action=Once)
    add("family", nargs="?", help="a sum in the input language, with {NAME} for each parameter")
    add("parameters", nargs="*", type=_parameter, metavar="NAME=VALUES", help="FIRST..LAST, FIRST..LAST:STEP or A,B,C")
    add("--file", type=Path, help="instead of a family, a file with a sum on each line")
    add(
        "--graphs", metavar="GAME", help="the lines of --file are graph6 or sparse6 text, as geng writes, for this game"
    )
    add("--all", nargs=2, metavar=("GAME", "SIZE"), help="instead of a family, every position of a size up to symmetry")
    parser.add_rules()
    add("--marks", help="what the cells of --all may hold, such as XO")
    names = ", ".join(question.name for question in QUESTIONS)
    add("--question", action="append", help=f"by default outcome; may be repeated, or a list with commas, of: {names}")
    add("--output", metavar="FILE", help="a .csv to write and resume from, or .tex, .md or .jsonl (default: stdout)")
    add("--keep", type=_filter, metavar="TEST", help="drop the rows whose result is another: such as P, Win or '>=3/2'")
    add("--export", action="append", default=[], metavar="FILE", help="also write the table as .tex, .md or .jsonl")
    add("--log", metavar="FILE", help="add a line of progress to this file for each row, and each minute")
    add("--checkpoint", metavar="FILE", help="a database to start from and add to, so that a hard row goes on")
    add("--checkpoint-interval", metavar="SECONDS", type=float, help="the time between its saves (default: 300)")
    add("--retry", action="store_true", help="redo the rows of that file that have no result")
    add("--plot", metavar="FILE", help="draw the results as .svg, .png or .pdf")
    add("--timeout", metavar="MS", type=int, help="the time limit for each member; 0 means none")
    add("--node-limit", metavar="N", type=int, help="the node limit for each member; 0 means none")
    add("--memory", metavar="MIB", type=int, help="the cap on the cache, or on each worker's (default: 1024)")
    add("--database", metavar="FILE", help="a database that the cache, or each worker's, starts from")
    add("--jobs", metavar="N", type=int, help="the most threads to use (default and limit: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")
    return parser


def _read_family(path: Path) -> list[str]:
    if not (sums := [line.rstrip() for line in read_lines(path) if line.strip()]):
        raise InputError(f"{path} asks nothing; write a sum such as [nimber] 3 on each line")
    return sums


def _not_empty(members: Iterator[Position | str], complaint: str) -> Source:
    if (first := next(members, None)) is None:
        raise InputError(complaint)
    return itertools.chain([first], members)


def _family(options: argparse.Namespace, rulesets: dict[str, Ruleset]) -> Source:
    if options.all:
        ruleset = rulesets.get(options.all[0].lower()) or Ruleset.named(options.all[0])
        positions = ruleset.positions(options.all[1], options.marks)
        return _not_empty(positions, "no such position is legal, so the sweep asks nothing")
    if options.graphs:
        return _not_empty(read_graphs(options.graphs, options.file), f"{options.file} has no graph, so it asks nothing")
    return _read_family(options.file) if options.file else str(options.family)


def _check_plot(path: str, others: Sequence[str | None]) -> None:
    """Fails now, and not after the sweep."""
    require("matplotlib", "plot")
    if Path(path).suffix.lower() not in (".svg", ".png", ".pdf"):
        raise InputError(f"the name of the plot must end with .svg, .png or .pdf, but is {path}")
    check_plot(path, others)


def _run(options: argparse.Namespace) -> Table:
    files, questions = [options.file, *options.rules, options.database], ",".join(options.question or ["outcome"])
    rulesets = read_rules(options.rules)
    if options.checkpoint is not None:
        check_output(options.checkpoint, [options.file, *options.rules])
    files.append(options.checkpoint)
    if options.output is not None:
        check_table(options.output, files)
    files.append(options.output)
    for path in options.export:
        if check_table(path, files) is None:
            raise InputError(f"--export writes .tex, .md or .jsonl, and not {path}")
        files.append(path)
    if options.log is not None:
        check_output(options.log, files)
    if options.plot is not None:
        if "," in questions:
            raise InputError("a plot is of one question")
        _check_plot(options.plot, [*files, options.log])
    with ExitStack() as stack:
        client = None
        if options.scheduler:
            require("distributed", "dask")
            from distributed import Client

            client = stack.enter_context(Client(options.scheduler))
        return sweep(
            _family(options, rulesets),
            questions,
            rulesets=rulesets.values(),
            output=options.output or sys.stdout,
            retry=options.retry,
            keep=options.keep,
            time_limit=options.timeout / 1000 if options.timeout else None,
            node_limit=options.node_limit,
            capacity=None if options.memory is None else options.memory << 20,
            database=options.database,
            checkpoint=options.checkpoint,
            checkpoint_interval=options.checkpoint_interval,
            log=options.log,
            jobs=options.jobs,
            client=client,
            # Rows on the terminal are their own progress, and a bar would garble them.
            progress=None if options.output or not sys.stdout.isatty() else False,
            **dict(options.parameters),
        )


@unwinding()
def main(arguments: Sequence[str] | None = None) -> int:
    """The exit status is 0 once every member has a row, 2 on an error or if every row is one, and 130 after Ctrl-C."""
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if [options.family, options.file, options.all].count(None) != 2:
        parser.error("give either a family, --file or --all")
    if (options.graphs is not None and options.file is None) or (options.marks is not None and options.all is None):
        parser.error("--graphs needs --file, and --marks needs --all")
    if len(dict(options.parameters)) < len(options.parameters):
        parser.error("a parameter is given twice")
    try:
        table = _run(options)
        counts = Counter(row.status.value for row in table)
        tell(", ".join([f"rows: {len(table)}", *(f"{status}: {count}" for status, count in counts.items())]))
        if counts.keys() == {Status.ERROR}:
            tell(f"error: every row is an error, the first because: {table[0].cause}")
            return 2
        for period in table._suggestions():
            tell(f"suggested: {period}")
        for path in options.export:
            table.save(path)
        if options.plot:
            table.plot(options.plot)
    except KeyboardInterrupt:
        resumes = options.output and Path(options.output).suffix.lower() not in FORMATS
        tell("interrupted" + ("; the same command resumes the sweep" if resumes else ""))
        return 130
    except (Error, OSError, ImportError) as error:
        tell(f"error: {error}")
        # Python flushes stdout at exit, and would report a closed pipe or a full disk once more.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    return 0
