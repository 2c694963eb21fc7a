"""Set everything up and open the window. Arguments are passed on to `tessera`."""

import subprocess
import sys

from _environment import install_qt_libraries, prepare_venv

if __name__ == "__main__":
    install_qt_libraries()
    sys.exit(subprocess.run([prepare_venv(), "-m", "tessera", *sys.argv[1:]]).returncode)
