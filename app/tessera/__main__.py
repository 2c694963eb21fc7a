"""The entry point: the window, or one command."""

import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from tessera.cli import COMMAND_NAMES
from tessera.errors import TesseraError, first_line

if TYPE_CHECKING:
    from tessera.cli.main import Drawing

__all__ = ["main"]


def main() -> int:
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    if sys.stdout is None and sys.platform == "win32":  # the windowed program has no console
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    argv = sys.argv[1:]
    # Options with one dash, such as -platform, are Qt's.
    if argv and (argv[0] in COMMAND_NAMES or argv[0] == "-h" or any(word.startswith("--") for word in argv)):
        from tessera.cli.main import run

        return run(argv, _load_drawing)
    gc.disable()  # importing would set off many collections; the window collects on a timer
    try:
        from tessera.ui.shell.application import run_window
    except ImportError as error:
        print(f"tessera: {_qt_missing(error)}", file=sys.stderr)
        return 1
    return run_window(sys.argv)


def _qt_missing(error: ImportError) -> TesseraError:
    return TesseraError(f"The window cannot open ({first_line(error)}). The README lists what Qt needs.")


def _load_drawing() -> "Drawing":
    try:
        from tessera.ui.shell import unattended
    except ImportError as error:
        raise _qt_missing(error) from error
    return unattended


if __name__ == "__main__":
    sys.exit(main())
