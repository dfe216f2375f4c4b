"""The CSV file that a sweep writes as it goes, and resumes from."""

import csv
import dataclasses
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any, TextIO

from .._calls import FilePath
from .._errors import ErrorKind, FileError
from ._cells import guard, to_cells
from ._questions import Question
from ._row import COLUMNS, Row, key_of
from ._saved import Saved


class Stream:
    """Writes rows where nothing can be read back."""

    def __init__(self, file: TextIO, names: Sequence[str], questions: Sequence[Question]) -> None:
        self._file, self._questions = file, {question.name: question for question in questions}
        self._writer = csv.writer(file, lineterminator="\n")
        self._writer.writerow(map(guard, [*names, *COLUMNS]))
        file.flush()

    def add(self, row: Row) -> None:
        self._writer.writerow(to_cells(row, self._questions[row.question]).values())
        self._file.flush()


class Journal(Saved):
    """A file of rows. It is not changed before all of it has been understood. The user's own columns are kept."""

    def __init__(self, path: FilePath, names: Sequence[str], questions: Sequence[Question], stack: ExitStack) -> None:
        super().__init__(path, names, questions)
        self._file = stack.enter_context(open(path, "a+b"))  # noqa: SIM115
        self._lock()
        self._file.seek(0)
        data = self._file.read()
        header = self._line(self._columns)
        # A kill may cut short even the header.
        if header.startswith(data):
            self._append(header[len(data) :])
        elif self._read(data.decode(errors="surrogateescape")):
            self._file.truncate(max(data.rfind(b"\n"), data.rfind(b"\r")) + 1)
        elif not data.endswith((b"\n", b"\r")):
            self._append(self._newline.encode())

    def find(self, parameters: Mapping[str, Any], position: str, question: str) -> Row | None:
        key = key_of(parameters, position, question)
        if key in self._rows:
            return dataclasses.replace(self._rows[key][1], parameters=parameters)
        # A member that could not be made has no text.
        if parameters and position and (other := self._positions.get(key[0])) and other != position:
            choice = ", ".join(f"{name}={value}" for name, value in parameters.items())
            raise self._refusal(f"it is of another family, which has {other!r} at {choice}, and not {position!r}")
        return None

    def add(self, row: Row) -> None:
        key = key_of(row.parameters, row.position, row.question)
        cells = (self._rows[key][0] if key in self._rows else {}) | to_cells(row, self.questions[row.question])
        self._append(self._record(cells))
        self._keep(key, cells, row)

    def arrange(self, rows: Iterable[Row]) -> None:
        """Puts these rows in their order, and drops those that later ones replace. Nothing may be added after."""
        order = dict.fromkeys(key_of(row.parameters, row.position, row.question) for row in rows)
        in_order = iter(order)
        keys = [next(in_order) if key in order else key for key in self._rows]
        # What a user wrote outside the table would not survive.
        if self._has_loose_cells or (keys == list(self._rows) and not self._has_repeats):
            return
        path = os.path.realpath(self._path)
        if not os.access(os.path.dirname(path), os.W_OK):
            return  # The rows are all there, and only their order needs a second file.
        with tempfile.TemporaryDirectory(prefix=".", dir=os.path.dirname(path)) as folder:
            with open(os.path.join(folder, "rows"), "wb") as new:
                new.write(self._preamble.encode(errors="surrogateescape") + self._line(self._columns))
                new.writelines(self._record(self._rows[key][0]) for key in keys)
                new.flush()
                os.fsync(new.fileno())
            shutil.copymode(path, new.name)
            if sys.platform == "win32":
                self._file.close()
            os.replace(new.name, path)

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise FileError(f"another sweep is writing to {self._path}", ErrorKind.IO) from None
            except OSError:
                pass  # Some network file systems have no locks.

    def _record(self, cells: Mapping[str, str]) -> bytes:
        return self._line(cells.get(label, "") for label in self._labels)

    def _line(self, cells: Iterable[str]) -> bytes:
        line = io.StringIO()
        csv.writer(line, delimiter=self._delimiter, lineterminator=self._newline).writerow(cells)
        return line.getvalue().encode(errors="surrogateescape")

    def _append(self, data: bytes) -> None:
        self._file.write(data)
        self._file.flush()


def open_output(
    output: FilePath | TextIO, names: Sequence[str], questions: Sequence[Question], stack: ExitStack
) -> Stream | Journal:
    """Whatever is opened stays so until `stack` closes."""
    if not isinstance(output, str | os.PathLike):
        return Stream(output, names, questions)
    if os.path.exists(output) and not os.path.isfile(output):
        return Stream(stack.enter_context(open(output, "w", encoding="utf-8", newline="")), names, questions)
    return Journal(output, names, questions, stack)
