"""Which desktop this process is on, where several share one user folder."""

import contextlib
import os
import re
import sys
import zlib
from pathlib import Path

_SCREEN_NUMBER = re.compile(r"\.\d+$")


def desktop_name() -> str:
    """A folder's name that differs by machine, by account and by display."""
    described = "\n".join(_marks()).encode("utf-8", "surrogatepass")
    return f"{zlib.crc32(described):08x}"


def _marks() -> list[str]:
    if sys.platform == "win32":
        return [os.environ.get("COMPUTERNAME", ""), os.environ.get("USERNAME", "")]
    marks = [os.uname().nodename, str(os.getuid())]
    if sys.platform == "linux":
        display = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY", "")
        marks.append(_SCREEN_NUMBER.sub("", display))
        with contextlib.suppress(OSError):  # a room of machines may all be called localhost
            marks.append(Path("/etc/machine-id").read_text("latin-1"))
    return marks
