"""Prepare a machine: the newest suitable Python, a virtual environment, and Qt's system libraries."""

import ctypes
import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "build" / "constraints.txt"
VERSION = re.findall(r'__version__ = "(.+)"', (ROOT / "app/tessera/__init__.py").read_text("utf-8"))[0]
_OLDEST, _NEWEST = (3, 11), (3, 14)  # the newest is the last that the pinned PySide6 supports
# library: its package for apt, dnf and pacman
QT_LIBRARIES = {
    "libGL.so.1": ("libgl1", "mesa-libGL", "libglvnd"),
    "libEGL.so.1": ("libegl1", "mesa-libEGL", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libwayland-client.so.0": ("libwayland-client0", "libwayland-client", "wayland"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "libwayland-cursor", "wayland"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
}
_FONT = ("fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu")
_INSTALLERS = [
    ["apt-get", "install", "-y"],
    ["dnf", "install", "-y"],
    ["pacman", "-S", "--needed", "--noconfirm"],
]


def run(*command: object, **environment: str) -> None:
    status = subprocess.run(
        [str(word) for word in command], cwd=ROOT, env=os.environ | environment
    ).returncode
    if status:
        raise SystemExit(f"This failed with status {status}: {' '.join(map(str, command))}")


def _version(python: str) -> tuple[int, ...]:
    probe = "import sys, venv; print(*sys.version_info[:3])"
    try:
        return tuple(
            map(int, subprocess.run([python, "-c", probe], capture_output=True, timeout=30).stdout.split())
        )
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return ()


def suitable_pythons() -> list[str]:
    """Newest first, from the PATH, pyenv and the Windows launcher."""
    names = ["python3", *(f"python3.{minor}" for minor in range(_OLDEST[1], _NEWEST[1] + 1))]
    found = {sys.executable, *filter(None, map(shutil.which, names))}
    found |= set(
        map(str, Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv")).glob("versions/3.1*/bin/python"))
    )
    if shutil.which("py"):
        listing = subprocess.run(["py", "-0p"], capture_output=True, text=True).stdout
        found |= set(re.findall(r"[A-Za-z]:\\.*python\.exe", listing))
    ranked = sorted(((_version(python), python) for python in found), reverse=True)
    return [python for version, python in ranked if _OLDEST <= version[:2] <= _NEWEST]


def prepare_venv(extras: str = "") -> Path:
    """The environment's Python. Packages are installed again only when the requirements change."""
    folder = ROOT / ".venv"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not _version(str(python)):
        candidates = suitable_pythons()
        if not candidates:
            raise SystemExit("Tessera needs Python 3.11 to 3.14, and none was found.")
        if not any(
            subprocess.run([each, "-m", "venv", "--clear", folder]).returncode == 0 for each in candidates
        ):
            install_packages([("python3-venv", "python3", "python")])
            run(candidates[0], "-m", "venv", "--clear", folder)
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()).hexdigest()
    stamp = folder / f"installed-{extras}"
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Installing Tessera's Python packages. This takes a minute or two, once.", flush=True)
        run(
            python,
            "-m",
            "pip",
            "install",
            "--quiet",
            "-c",
            CONSTRAINTS,
            "-e",
            f".[{extras}]" if extras else ".",
        )
        stamp.write_text(wanted)
    return python


def install_qt_libraries() -> None:
    if sys.platform == "linux":
        missing = [packages for library, packages in QT_LIBRARIES.items() if not _loads(library)]
        install_packages(missing + [_FONT] * (not any(Path("/usr/share/fonts").rglob("*.[ot]tf"))))


def install_programs(programs: dict[str, str]) -> None:
    """Build tools, each with the Debian packages that provide it."""
    missing = " ".join(packages for program, packages in programs.items() if not shutil.which(program))
    install_packages([(package,) * 3 for package in missing.split()])


def install_packages(packages: list[tuple[str, str, str]]) -> None:
    """Install system packages where that needs no password; otherwise stop with the command to run."""
    if not packages:
        return
    place = next((place for place, words in enumerate(_INSTALLERS) if shutil.which(words[0])), None)
    if place is None:
        raise SystemExit("Install your system's equivalents of: " + " ".join(names[0] for names in packages))
    command = _INSTALLERS[place] + sorted({names[place] for names in packages})
    prefix = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if prefix and (
        not shutil.which("sudo") or subprocess.run([*prefix, "true"], capture_output=True).returncode
    ):
        raise SystemExit(
            f"Some system packages are missing. Run this, then try again:\n\n  sudo {' '.join(command)}\n"
        )
    if command[0] == "apt-get":
        run(*prefix, "apt-get", "update", "-qq")
    run(*prefix, *command, DEBIAN_FRONTEND="noninteractive")


def packages_holding(libraries: Iterable[str]) -> list[str]:
    """The installed Debian packages that hold libraries with these file names."""
    patterns = (f"*/{library}" for library in libraries)
    listing = subprocess.run(["dpkg", "-S", *patterns], capture_output=True, text=True).stdout
    return re.findall(r"(?m)^([\w.+-]+)(?::\w+)?: (?:/usr)?/lib", listing)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
