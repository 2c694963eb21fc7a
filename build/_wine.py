"""Freeze the Windows program on Linux, with conda-forge's Windows Python under Wine."""

import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

from _environment import CONSTRAINTS, ROOT, install_programs, prepare_venv, run
from _freezing import WORK, pyinstaller_arguments

_PYTHON, _PREFIX = WORK / "windows" / "python", WORK / "windows" / "wine"
_PYTHON_VERSION, _ICU = "3.12", "78"
_SYSTEM32 = _PREFIX / "drive_c/windows/system32"
_ENVIRONMENT = {
    "WINEPREFIX": str(_PREFIX),
    "WINEDEBUG": "-all",
    # No offers to download Mono and Gecko; and numpy needs Microsoft's own C library.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
}


def wine(*command: object, **environment: str) -> None:
    display = [] if os.environ.get("DISPLAY") else ["xvfb-run", "-a"]
    # Wine hangs when its output is a file, so it goes through a pipe.
    run(
        *display,
        "bash",
        "-o",
        "pipefail",
        "-c",
        'true | wine "$@" 2>&1 | cat',
        "-",
        *command,
        **_ENVIRONMENT,
        **environment,
    )


def freeze_under_wine() -> Path:
    install_programs({"wine": "wine wine64", "objdump": "binutils", "xvfb-run": "xvfb xauth"})
    _install_python()
    _prepare_prefix()
    wine(_PYTHON / "python.exe", *pyinstaller_arguments("windows"), WINEPATH=f"Z:{_PYTHON}/Library/bin")
    program = WORK / "windows" / "frozen" / "Tessera"
    wine(program / "tessera-cli.exe", "check")
    return program


def _install_python() -> None:
    stamp, wanted = (
        _PYTHON / "installed",
        CONSTRAINTS.read_text() + (ROOT / "pyproject.toml").read_text("utf-8"),
    )
    if stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    if not shutil.which("micromamba"):
        raise SystemExit(
            "Building for Windows on Linux needs micromamba on the PATH, to fetch Windows Python."
        )
    shutil.rmtree(_PYTHON, ignore_errors=True)
    run(
        "micromamba",
        "create",
        "-yq",
        "-p",
        _PYTHON,
        "--platform",
        "win-64",
        "-c",
        "conda-forge",
        f"python={_PYTHON_VERSION}",
        f"icu={_ICU}",
        "ucrt",
    )
    shutil.rmtree(_PYTHON / "lib", ignore_errors=True)  # a stray twin of Lib
    (_PYTHON / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # it calls a function that Wine lacks
    requirements = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    # pip reads markers for this machine, so those of Windows are settled by hand.
    packages = [requirement.partition(";")[0] for requirement in requirements] + [
        "pyinstaller",
        "pefile",
        "pywin32-ctypes",
    ]
    target = [
        "--platform",
        "win_amd64",
        "--python-version",
        _PYTHON_VERSION,
        "--only-binary=:all:",
        "--target",
        _PYTHON / "Lib/site-packages",
    ]
    run(
        prepare_venv(),
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-compile",
        "--upgrade",
        "-c",
        CONSTRAINTS,
        *target,
        *packages,
    )
    stamp.write_text(wanted, "utf-8")


def _prepare_prefix() -> None:
    """Wine 8 lacks three DLLs that Windows 10 has. The stand-ins stay in the prefix and are never shipped."""
    if (_SYSTEM32 / "icuuc.dll").exists():
        return
    wine("wineboot", "--init")
    wine("winecfg", "-v", "win10")
    run("wineserver", "--wait", **_ENVIRONMENT)
    for library in (_PYTHON / "ucrtbase.dll", *(_PYTHON / "Library/bin").glob(f"icu*{_ICU}.dll")):
        (_SYSTEM32 / library.name).unlink(missing_ok=True)
        shutil.copyfile(library, _SYSTEM32 / library.name)
    _forwarding_dll("bcryptprimitives", {"ProcessPrng": "advapi32.SystemFunction036"})
    imports = subprocess.run(
        ["objdump", "-p", _PYTHON / "Lib/site-packages/PySide6/Qt6Core.dll"], capture_output=True, text=True
    ).stdout
    _forwarding_dll(
        "icuuc", {name: f"icuuc{_ICU}.{name}_{_ICU}" for name in re.findall(r"\b(?:ucnv|UCNV)_\w+", imports)}
    )


def _forwarding_dll(name: str, exports: dict[str, str]) -> None:
    definition = WORK / "windows" / f"{name}.def"
    definition.write_text(
        f"LIBRARY {name}.dll\nEXPORTS\n"
        + "".join(f"{export} = {target}\n" for export, target in exports.items())
    )
    run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", _SYSTEM32 / f"{name}.dll", definition)
