"""Build a platform's packages into dist/, installing the tools that this needs."""

import argparse
import sys

import _linux
import _macos
import _windows
from _freezing import DIST

_BUILDERS = {"windows": _windows.build, "linux": _linux.build, "macos": _macos.build}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("platform", choices=_BUILDERS)
    parser.add_argument(
        "--freeze-only", action="store_true", help="stop after the frozen program's self-test"
    )
    arguments = parser.parse_args()
    hosts = {"windows": ("win32", "linux"), "linux": ("linux",), "macos": ("darwin",)}
    if sys.platform not in hosts[arguments.platform]:
        parser.error(f"the {arguments.platform} packages cannot be built on this system")
    DIST.mkdir(exist_ok=True)
    _BUILDERS[arguments.platform](arguments.freeze_only)
