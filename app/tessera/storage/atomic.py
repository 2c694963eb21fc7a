"""Writes that either happen whole or leave the old file as it was."""

import contextlib
import errno
import os
import shutil
import sys
import time
from pathlib import Path

from tessera.errors import saving_errors
from tessera.language import tr


def write_atomically(path: Path, data: bytes, *, make_folder: bool = False) -> None:
    with saving_errors(path):
        # Replacing a link would cut it; write to what it points at.
        target = Path(os.path.realpath(path))
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        if target.is_dir():
            raise IsADirectoryError(errno.EISDIR, tr("It is a folder"))
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, tr("It is read-only or not an ordinary file"))
        temporary = target.with_name(f".tessera-{os.urandom(6).hex()}.tmp")
        try:
            with temporary.open("xb") as stream:
                if target.exists():
                    _copy_access_rights(target, temporary)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            _replace_patiently(temporary, target)
        finally:
            with contextlib.suppress(OSError):
                temporary.unlink()
        _sync_folder(target.parent)


def _replace_patiently(source: Path, target: Path) -> None:
    """On Windows, a virus scanner or a sync client that is reading either file blocks this for a moment."""
    for pause in (0.02, 0.08, 0.3):
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def _copy_access_rights(source: Path, target: Path) -> None:
    # USB sticks and shares may have no notion of modes or owners.
    with contextlib.suppress(OSError):
        shutil.copymode(source, target)
        if sys.platform != "win32":
            status = source.stat()
            os.chown(target, status.st_uid, status.st_gid)


def _sync_folder(folder: Path) -> None:
    """Make the rename itself survive a power cut, where the system can open a folder."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
