"""Save the parts of a text as numbered files."""

import contextlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from tessera.errors import TesseraError, file_errors
from tessera.language import tr

_FEWEST_DIGITS = 3


def new_parts_folder(parent: Path, stem: str) -> Path:
    """A folder that does not exist yet."""
    name = tr("{title} requests").format(title=_fit_for_a_name(stem))
    folder = parent / name
    number = 1
    while os.path.lexists(folder):
        number += 1
        folder = parent / f"{name} {number}"
    return folder


def save_parts(texts: Iterable[str], count: int, folder: Path, stem: str) -> list[Path]:
    """All of them or none, and never over an existing file."""
    stem = _fit_for_a_name(stem)
    digits = max(_FEWEST_DIGITS, len(str(count)))
    paths = [folder / f"{stem}-{number:0{digits}}.txt" for number in range(1, count + 1)]
    for path in paths:
        if os.path.lexists(path):
            message = tr("{file} already exists, so nothing was written. Choose an empty folder.")
            raise TesseraError(message.format(file=path))
    written = []
    try:
        with file_errors(tr("Cannot save the parts in {file}: {cause}."), folder):
            folder.mkdir(parents=True, exist_ok=True)
            for path, text in zip(paths, texts, strict=True):
                with path.open("xb") as stream:
                    written.append(path)
                    stream.write(text.encode("utf-8", "replace"))
    except BaseException:
        for path in written:
            with contextlib.suppress(OSError):
                path.unlink()
        raise
    return paths


def _fit_for_a_name(stem: str) -> str:
    return re.sub(r'[\\/:*?"<>|]', "-", stem)
