"""Checks a sweep's outputs before the search, so that they cost neither an input nor the work."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from .._calls import FilePath
from .._errors import ErrorKind, FileError, InputError
from ._formats import FORMATS, Format

#: The endings that promise a format that no sweep writes.
_OTHER_FORMATS = re.compile(r"\.(db|gz|html?|json|ods|parquet|pdf|png|svg|tsv|xlsx?|xml|yaml|zip)", re.I)

#: The creator that a plot names, so that no other file is written over.
PLOT_MARK = "A plot by sumsolve"


def check_output(path: FilePath, others: Iterable[FilePath | None] = ()) -> None:
    """Refuses a file that is among the `others` of the run, is read-only, or cannot be made."""
    target = Path(os.path.realpath(path))
    if os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path):
        return  # A pipe or a terminal is written into, and holds nothing that could be lost.
    for other in filter(None, others):
        if target == Path(os.path.realpath(other)) or (
            target.exists() and os.path.exists(other) and target.samefile(other)
        ):
            raise InputError(f"{os.fspath(path)} is another file of this sweep, so it will not be written over")
    if not target.exists():
        target.touch(exist_ok=False)
        target.unlink()
    elif not target.stat().st_mode & 0o222:
        # The system would let an administrator write it all the same.
        raise FileError(f"{os.fspath(path)} is read-only", ErrorKind.IO)
    else:
        target.open("ab").close()


def check_table(path: FilePath, others: Iterable[FilePath | None] = ()) -> Format | None:
    """The same for a table. Gives its format, or None for CSV, which a sweep resumes from under any name."""
    ending, start = Path(path).suffix.lower(), ""
    if os.path.isfile(path):
        with open(path, encoding="utf-8", errors="replace") as file:
            start = file.read(1 << 12)
    if _OTHER_FORMATS.fullmatch(ending) and not start:
        raise InputError(f"end the name {os.fspath(path)} with .csv, {', '.join(FORMATS)}")
    check_output(path, others)
    if ending not in FORMATS or re.match(r".*position.+question.+status.+format", start):
        return None
    if start and not start.startswith(FORMATS[ending].start):
        raise InputError(f"{os.fspath(path)} is no table by sumsolve, so it will not be written over")
    return FORMATS[ending]


def check_plot(path: FilePath, others: Iterable[FilePath | None] = ()) -> None:
    """The same for a plot."""
    check_output(path, others)
    if os.path.isfile(path) and (old := Path(path).read_bytes()) and PLOT_MARK.encode() not in old:
        raise InputError(f"{os.fspath(path)} is no plot by sumsolve, so it will not be written over")
