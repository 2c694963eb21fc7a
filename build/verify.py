"""Set everything up, then run the linters and the tests. Arguments are passed on to pytest."""

import sys

from _environment import install_qt_libraries, prepare_venv, run

if __name__ == "__main__":
    install_qt_libraries()
    python = prepare_venv("test")
    run(python, "-m", "ruff", "check", ".")
    run(python, "-m", "ruff", "format", "--check", ".")
    run(python, "-m", "mypy", "--platform", "linux")
    run(python.with_name("lint-imports"))
    run(python, "-m", "pytest", "-q", "-n", "2", "--dist", "loadfile", *sys.argv[1:])
