"""Reads a sweep's CSV file, also as a spreadsheet has saved it."""

import csv
import dataclasses
import io
import os
import re
from collections.abc import Sequence
from typing import Any

from .._calls import FilePath
from .._errors import ErrorKind, FileError, InputError
from ._cells import FORMAT, from_cells, unguard
from ._questions import Question, read_parameter, saved_question
from ._row import COLUMNS, Key, Row, key_of

# A position or a canonical form may be far longer than the 128 KiB that `csv` allows by default.
_LONGEST_CELL = 2**31 - 1


class Saved:
    """The rows of a file. Without `names` and `questions` it takes those that the file has."""

    def __init__(self, path: FilePath, names: Sequence[str] | None, questions: Sequence[Question] = ()) -> None:
        self._path, self._is_open_minded = os.fspath(path), names is None
        self.names, self.questions = list(names or ()), {question.name: question for question in questions}
        self._columns, self._delimiter, self._newline, self._preamble = [*self.names, *COLUMNS], ",", "\n", ""
        self._labels = self._columns
        self._rows: dict[Key, tuple[dict[str, str], Row]] = {}
        self._positions: dict[tuple[str, ...], str] = {}
        self._has_repeats = self._has_loose_cells = False

    def load(self) -> list[Row]:
        """Member by member, with parameters that are numbers as numbers."""
        with open(self._path, encoding="utf-8", errors="surrogateescape", newline="") as file:
            self._read(file.read())
        members = {key[:2]: None for key in self._rows}
        rows = (self._rows[key][1] for m in members for q in self.questions if (key := (*m, q)) in self._rows)
        return [
            dataclasses.replace(row, parameters={name: read_parameter(row.parameters[name]) for name in self.names})
            for row in rows
        ]

    def _read(self, text: str) -> bool:
        """Takes in the rows, and tells whether the last line was cut short."""
        self._newline = "\r\n" if "\r\n" in text else "\n"
        reader = self._after_header(text)
        if self._is_open_minded:
            self.names = self._columns[: self._columns.index("position")]
        ours = [column for column in self._columns if column in COLUMNS or column in self.names]
        if len(ours) != len(set(ours)):
            raise self._refusal("two of its columns have the same name")
        theirs = self._columns[: self._columns.index("position")]
        if sorted(theirs) != sorted(self.names):
            raise self._refusal(f"it is of another family, with the parameters {theirs} before its positions")
        # The user's columns may have no name, or the same one.
        self._labels = [column if column in ours else f"#{index}" for index, column in enumerate(self._columns)]

        records = []
        for record in reader:
            records.append((reader.line_num, dict(zip(self._labels, record, strict=False))))
            self._has_loose_cells |= any(record[len(self._labels) :])
        is_cut = bool(records) and not text.endswith(("\n", "\r"))
        # Editors drop the last line end too. Then the mark at the end of the row shows that it is whole.
        is_cut = is_cut and not (ours[-1] == "format" and records[-1][1].get("format", "") not in ("", FORMAT[0]))
        for line, cells in records[: len(records) - is_cut]:
            if any(cells.get(column, "").strip() for column in ours):
                self._take(line, dict.fromkeys(ours, "") | cells)
            else:
                self._has_loose_cells |= any(cells.values())
        return is_cut

    def _after_header(self, text: str) -> Any:
        """A CSV reader of the rows. Blank lines, a title or Excel's `sep=` may stand above the header, and are kept."""
        csv.field_size_limit(_LONGEST_CELL)
        for self._delimiter in [*re.findall(r'^\W?"?sep=([^"\r\n])', text), ",", ";", "\t"]:
            lines = io.StringIO(text, newline="")
            start, reader = lines.seek(text.startswith("\ufeff")), csv.reader(lines, delimiter=self._delimiter)
            for self._columns in reader:
                if set(COLUMNS) <= set(self._columns):
                    self._preamble = text[:start]
                    return reader
                start = lines.tell()
        raise self._refusal("it is not UTF-8" if "\0" in text else f"no line names the columns {', '.join(COLUMNS)}")

    def _take(self, line: int, cells: dict[str, str]) -> None:
        if cells["format"] != FORMAT:
            raise self._refusal(f"line {line} has the format {cells['format']!r}, and this version reads {FORMAT!r}")
        if (question := unguard(cells["question"])) not in self.questions:
            if not self._is_open_minded:
                asked = " or ".join(map(repr, self.questions))
                raise self._refusal(f"line {line} answers the question {question!r}, and not {asked}")
            try:
                self.questions[question] = saved_question(question)._replace(name=question)
            except InputError:
                raise self._refusal(f"line {line} answers the unknown question {question!r}") from None
        parameters = {name: unguard(cells[name]) for name in self.names}
        try:
            row = from_cells(cells, parameters, self.questions[question])
        except ValueError as error:
            raise self._refusal(f"on line {line}, {error}; if a spreadsheet altered it, delete the line") from None
        self._keep(key_of(parameters, row.position, question), cells, row)

    def _keep(self, key: Key, cells: dict[str, str], row: Row) -> None:
        self._has_repeats |= key in self._rows
        if row.parameters and row.position:
            # It replaces the row of a member that could not be made.
            self._has_repeats |= self._rows.pop((key[0], "", key[2]), None) is not None
        self._rows[key] = cells, row
        self._positions[key[0]] = row.position

    def _refusal(self, cause: str) -> FileError:
        return FileError(
            f"cannot {'load' if self._is_open_minded else 'resume from'} {self._path}: {cause}", ErrorKind.IO
        )
