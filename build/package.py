"""Build a platform's packages into dist/, installing the tools that this needs."""

import argparse
import sys

import _linux
import _macos
import _windows
from _freezing import DIST

_BUILDERS = {"windows": _windows.build, "linux": _linux.build, "macos": _macos.build}
# The values of sys.platform on which each can be built.
_HOSTS = {"windows": ("win32", "linux"), "linux": ("linux",), "macos": ("darwin",)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("platform", choices=_BUILDERS)
    parser.add_argument(
        "--freeze-only", action="store_true", help="stop after the frozen program's self-test"
    )
    arguments = parser.parse_args()
    if sys.platform not in _HOSTS[arguments.platform]:
        parser.error(f"the {arguments.platform} packages cannot be built on this system")
    DIST.mkdir(exist_ok=True)
    build = _BUILDERS[arguments.platform]
    build(freeze_only=arguments.freeze_only)


if __name__ == "__main__":
    main()
