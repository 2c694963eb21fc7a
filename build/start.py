"""Set everything up and open the window. Arguments are passed on to `tessera`."""

import subprocess
import sys

from _environment import install_qt_libraries, prepare_venv

if __name__ == "__main__":
    install_qt_libraries()
    python = prepare_venv()
    finished = subprocess.run([python, "-m", "tessera", *sys.argv[1:]])
    sys.exit(finished.returncode)
