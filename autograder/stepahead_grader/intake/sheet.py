"""A CSV file from an LMS or a spreadsheet, which can be written back with a few cells changed."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from stepahead.errors import StepAheadError
from stepahead.spreadsheet import decode, encoding_notice, find_separator, read_bytes

MOST_BYTES = 20_000_000


class Sheet:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self._data = path, read_bytes(path, MOST_BYTES)
        try:
            self._text, self._encoding = decode(self._data, encoding)
        except StepAheadError as error:
            raise StepAheadError(f"{path.name}: {error}") from None
        notice = encoding_notice(self._encoding, "--encoding")
        self.notice = f"{path.name}: {notice}" if notice and not encoding else ""
        self._separator = find_separator(self._text)
        lines = io.StringIO(self._text, newline="").readlines()
        reader = csv.reader(lines, delimiter=self._separator, skipinitialspace=True)
        self.rows: list[list[str]] = []
        self._records: list[str] = []  # each row's text, as the file has it
        done = 0
        try:
            for row in reader:
                self.rows.append([unicodedata.normalize("NFC", cell).strip() for cell in row])
                self._records.append("".join(lines[done : reader.line_num]))
                done = reader.line_num
        except csv.Error as error:
            raise StepAheadError(f"{path.name} is not a table of text: {error}.") from None

    def with_cells(self, cells: Mapping[tuple[int, int], str]) -> bytes:
        """The file with these numbers at these rows and columns, and every other byte as it was."""
        records, separator = list(self._records), re.escape(self._separator)
        field = rf'(?> *"(?:[^"]|"")*"[^{separator}\r\n]*|[^{separator}\r\n]*)'
        for (row, column), number in cells.items():
            found = re.match(rf"(?:{field}{separator}){{{column}}}({field})", records[row])
            assert found, "the row has that column"
            quote = '"' * (self._separator in number or found[1].startswith('"'))
            start, end = found.span(1)
            records[row] = f"{records[row][:start]}{quote}{number}{quote}{records[row][end:]}"
        bom = self._data[: max(len(self._data) - len(self._text.encode(self._encoding)), 0)]
        return bom + "".join(records).encode(self._encoding)
