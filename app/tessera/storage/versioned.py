"""JSON files that carry a format version."""

import json
from pathlib import Path
from typing import Any

from tessera.errors import TesseraError, file_errors
from tessera.storage.atomic import write_atomically


class NewerFormatError(TesseraError):
    """The file is sound, but a later release wrote it."""


def read_versioned(path: Path, version: int) -> dict[str, Any]:
    with file_errors("read", path):
        data = path.read_bytes()
    try:
        content = json.loads(data)
    except json.JSONDecodeError as error:
        raise TesseraError(f"{path} is not valid JSON: {error.msg} on line {error.lineno}.") from error
    except (ValueError, RecursionError) as error:
        raise TesseraError(f"{path} is not a JSON text file.") from error
    if not isinstance(content, dict) or not isinstance(content.get("version"), int):
        raise TesseraError(f"{path} is not one of Tessera's files: it has no format version.")
    if content["version"] > version:
        raise NewerFormatError(f"{path} was written by a newer Tessera. Upgrade to open it.")
    return content


def write_versioned(path: Path, version: int, content: dict[str, Any]) -> None:
    text = json.dumps({**content, "version": version}, ensure_ascii=False)
    write_atomically(path, text.encode("utf-8", "surrogatepass"), make_folder=True)
