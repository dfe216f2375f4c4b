"""The sweep itself."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from typing import TYPE_CHECKING, Any, TextIO

from .._calls import FilePath
from .._errors import Error, InputError, Stopped
from .._games import Position, Sum
from .._ruleset import Ruleset
from .._solver import Solver
from .._text import printable
from ._family import Family, Member, Source
from ._journal import Journal, Stream, open_output
from ._log import Log
from ._outputs import check_output, check_table
from ._placing import checked_settings, choose_pool
from ._pool import Lost, Task
from ._questions import Ask, Question, find_questions
from ._row import Key, Row, Status
from ._signals import unwinding
from ._table import Table
from ._trial import FamilyTrial

if TYPE_CHECKING:
    from distributed import Client


def _cause(error: Exception) -> str:
    return printable(str(error) if isinstance(error, Error | Stopped) else f"{type(error).__name__}: {error}")


#: The fields of a row from its status to its nodes. The others need not travel to a worker and back.
_Found = tuple[Status, Any, str, float, int]


def _failed(cause: str, _: Solver | None) -> _Found:
    return Status.ERROR, None, cause, 0.0, 0


def _answer(question: Question, position: Position | str, solver: Solver) -> _Found:
    start, status, result, cause = time.perf_counter(), Status.SOLVED, None, ""
    try:
        found = question.ask(solver, Sum.parse(position) if isinstance(position, str) else position)
        # A fresh row must equal the one that a file gives back.
        result = found if type(found) in question.kind.kept_types else question.kind.read(question.kind.write(found))
    except Exception as error:
        status, cause = Status.STOPPED if isinstance(error, Stopped) else Status.ERROR, _cause(error)
    return (
        status,
        result,
        cause,
        round(time.perf_counter() - start, 6),
        0 if status is Status.ERROR else solver._nodes(),
    )


def _task(question: Question, member: Member) -> Task:
    if isinstance(member.position, Exception):
        return partial(_failed, _cause(member.position))
    return partial(_answer, question, member.position)


def _progress_bar(total: int | None, is_wanted: bool | None) -> Any:
    # Imported here, since it takes longer than all the rest of the package.
    from tqdm import tqdm

    if is_wanted is None:
        is_wanted = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
    return tqdm(total=total, unit=" rows", disable=not is_wanted, miniters=1)


def sweep(
    family: Source,
    question: str | Ask | Iterable[str | Ask] = "outcome",
    *,
    rulesets: Iterable[Ruleset] = (),
    output: FilePath | TextIO | None = None,
    retry: bool = False,
    keep: Callable[[Any], object] | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    capacity: int | None = None,
    database: FilePath | None = None,
    checkpoint: FilePath | None = None,
    checkpoint_interval: float | None = None,
    jobs: int | None = None,
    client: "Client | None" = None,
    progress: bool | None = None,
    log: FilePath | TextIO | None = None,
    **parameters: Iterable[Any],
) -> Table:
    """Asks questions of every member of a family: `sweep("[clobber_1xn] (XO)^{n}", "outcome", n=range(1, 21))`.

    Args:
        family: A template in the input language, a function of the parameters, or an iterable of games, sums and texts.
        question: A command of the input language, such as "outcome", "B", "N" or "temperature", or a function of a
            solver and a position; or a list of them.
        rulesets: Games of your own, whose names are then titles in the family's texts.
        output: A CSV file that gets each row as it comes. The rows that it already has are not redone. A name that ends
            in .tex, .md or .jsonl gets that format at the end, or with the finished rows if the sweep is cut short.
        retry: Redo those of its rows that have no result.
        keep: A test of a result. Rows that fail it are dropped at once, and reach no file; rows without a result stay.
        time_limit: The seconds for each question; 0 means no limit.
        node_limit: The nodes for each question; 0 means no limit.
        capacity: The cap in bytes on the cache, or on each worker's.
        database: A file that the cache, or each worker's, starts from.
        checkpoint: A database that the cache starts from and is added to, so that a hard row goes on where it stopped.
        checkpoint_interval: The seconds between two of those saves, 300 by default.
        jobs: The most threads to use. There is at most one for each core, which is the default.
        client: A Dask client, on whose cluster the sweep then runs.
        progress: Whether to show a bar. By default, terminals and notebooks get one.
        log: A file that gets a line for each row, and one a minute.
        parameters: The values of each parameter. Every combination is a member.
    """
    own = list(rulesets)
    members, asked = Family(family, parameters, own), find_questions(question)
    path = output if isinstance(output, str | os.PathLike) else None
    export = None if path is None else check_table(path, [database, checkpoint])
    if retry and (path is None or export):
        raise InputError("retry redoes the rows of a CSV file, and none is named")
    if isinstance(log, str | os.PathLike):
        check_output(log, [path, database, checkpoint])
    if any(one.name.startswith("<") for one in asked) and output is not None:
        raise InputError("a file knows a question by its name, so this function needs one: make it with def")
    limits = time_limit, node_limit, capacity
    settings = checked_settings(client, jobs, *limits, database, checkpoint, checkpoint_interval)
    pool = choose_pool(settings, client, jobs, not any(one.name.endswith("()") for one in asked))
    order: list[Key] = []
    # A row is None while it is being solved.
    rows: dict[Key, Row | None] = {}
    unprinted: deque[Key] = deque()
    total = None if (size := members.size()) is None else size * len(asked)

    def finished() -> Table:
        trial = FamilyTrial(sweep, family, own) if parameters else None
        return Table(members.names, asked, [row for key in (rows if keep else order) if (row := rows.get(key))], trial)

    with unwinding(), ExitStack() as stack:
        file = None if output is None or export else open_output(output, members.names, asked, stack)
        bar = stack.enter_context(_progress_bar(total, progress))
        diary = None if log is None else Log(log, total, rows, stack)

        def count() -> None:
            bar.update()
            if diary:
                diary.done += 1

        def tasks() -> Iterator[tuple[tuple[Key, dict[str, Any]], Task]]:
            for member, one in ((member, one) for member in members for one in asked):
                key = member.key(one.name)
                if not keep:
                    order.append(key)
                if key not in rows:
                    row = rows[key] = file.find(member.parameters, *key[1:]) if isinstance(file, Journal) else None
                    if row is None or (retry and row.status is not Status.SOLVED):
                        rows[key] = None
                        if isinstance(file, Stream):
                            unprinted.append(key)
                        yield (key, member.parameters), _task(one, member)
                        continue
                count()

        try:
            for (key, choice), found in stack.enter_context(closing(pool.run(tasks()))):
                status, result, cause, seconds, nodes = _failed(found.cause, None) if isinstance(found, Lost) else found
                row = rows[key] = Row(choice, key[1], status, result, cause, seconds, nodes, key[2])
                if keep and status is Status.SOLVED and not keep(result):
                    del rows[key]
                elif isinstance(file, Journal):
                    file.add(row)
                # What is printed cannot be put in order later.
                while file and unprinted and rows.get(unprinted[0], row):
                    if ready := rows.get(unprinted.popleft()):
                        file.add(ready)
                count()
                if diary:
                    diary.add(row)
        except BaseException:
            if export and path is not None and any(rows.values()):
                finished().save(path)
            while file and unprinted:
                if ready := rows.get(unprinted.popleft()):
                    file.add(ready)
            raise

        table = finished()
        if isinstance(file, Journal):
            file.arrange(table)
        elif export and path is not None:
            table.save(path)
    return table
