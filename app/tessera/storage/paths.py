"""Where bundled resources and the user's data are."""

import os
import zlib
from functools import cache
from pathlib import Path

import platformdirs

from tessera.errors import TesseraError, reading_errors
from tessera.language import tr

_PACKAGE = Path(__file__).resolve().parent.parent


@cache
def bundled_folder(name: str) -> Path:
    """`resources` or `docs`: inside the package once installed or frozen, at the top of a checkout."""
    installed = _PACKAGE / name
    return installed if installed.is_dir() else _PACKAGE.parent.parent / name


def resource(*parts: str) -> Path:
    return bundled_folder("resources").joinpath(*parts)


def read_compressed(path: Path) -> bytes:
    with reading_errors(path):
        packed = path.read_bytes()
    try:
        return zlib.decompress(packed, wbits=31)  # gzip
    except zlib.error as error:
        raise damaged_resource(path) from error


def damaged_resource(path: Path) -> TesseraError:
    message = tr("The bundled file {file} is damaged. Install Tessera again to restore it.")
    return TesseraError(message.format(file=path))


def user_home() -> Path:
    """The folder for settings and everything else that a user stores. It may not exist yet."""
    override = os.environ.get("TESSERA_HOME")
    return Path(override) if override else platformdirs.user_data_path("Tessera", appauthor=False)


def in_any_case(pattern: str) -> str:
    """A wildcard pattern that also matches NOVEL.DOCX where file names have case."""
    return "".join(f"[{each.lower()}{each.upper()}]" if each.isalpha() else each for each in pattern)
