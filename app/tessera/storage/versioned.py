"""JSON files that carry a format version."""

import json
from pathlib import Path
from typing import Any

from tessera.errors import TesseraError, file_errors
from tessera.storage.atomic import write_atomically

_SLICE = 32_000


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
    members = (
        b"%s: %s" % (_encoded(key), _encoded(value)) for key, value in {**content, "version": version}.items()
    )
    write_atomically(path, b"{%s}" % b", ".join(members), make_folder=True)


def _encoded(value: object) -> bytes:
    if isinstance(value, str) and len(value) > _SLICE:
        # One call on a whole book would hold Python's lock, and so the window, for as long as it takes.
        return b'"%s"' % b"".join(
            _encoded(value[at : at + _SLICE])[1:-1] for at in range(0, len(value), _SLICE)
        )
    return json.dumps(value, ensure_ascii=False).encode("utf-8", "surrogatepass")
