"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable, Sequence

_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_text(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(
        [
            f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
            for cell in row
        ]
        for row in rows
    )
    return out.getvalue()


def csv_file(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte order mark, without which Excel misreads UTF-8."""
    return csv_text(rows).encode("utf-8-sig", "replace")
