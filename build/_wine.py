"""Freeze the Windows program on Linux, with conda-forge's Windows Python under Wine."""

import os
import re
import shutil
import tomllib
from pathlib import Path

from _environment import CONSTRAINTS, ROOT, install_programs, output_of, prepare_venv, run
from _freezing import WORK, pyinstaller_arguments

_PYTHON = WORK / "windows" / "python"
_PREFIX = WORK / "windows" / "wine"
_PYTHON_VERSION = "3.12"
_ICU = "78"
_FREEZING_TOOLS = ("pyinstaller", "pefile", "pywin32-ctypes")
_SYSTEM32 = _PREFIX / "drive_c/windows/system32"
_ENVIRONMENT = {
    "WINEPREFIX": str(_PREFIX),
    "WINEDEBUG": "-all",
    # No offers to download Mono and Gecko; and numpy needs Microsoft's own C library.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
}


def wine(*command: object, **environment: str) -> None:
    """Run a Windows program, on a virtual display if there is no real one."""
    display = [] if os.environ.get("DISPLAY") else ["xvfb-run", "-a"]
    # Wine hangs when its output is a file, so it goes through a pipe.
    piped_wine = ["bash", "-o", "pipefail", "-c", 'true | wine "$@" 2>&1 | cat', "-"]
    run(*display, *piped_wine, *command, **_ENVIRONMENT, **environment)


def freeze_under_wine() -> Path:
    install_programs({"wine": "wine wine64", "objdump": "binutils", "xvfb-run": "xvfb xauth"})
    _install_python()
    _prepare_prefix()
    wine(_PYTHON / "python.exe", *pyinstaller_arguments("windows"), WINEPATH=f"Z:{_PYTHON}/Library/bin")
    program = WORK / "windows" / "frozen" / "Tessera"
    wine(program / "tessera-cli.exe", "check")
    return program


def _install_python() -> None:
    """Install Windows Python with Tessera's packages, unless the requirements are as they were."""
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    wanted = CONSTRAINTS.read_text() + project
    stamp = _PYTHON / "installed"
    if stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    _fetch_python()
    _install_wheels(tomllib.loads(project)["project"]["dependencies"])
    stamp.write_text(wanted, "utf-8")


def _fetch_python() -> None:
    if not shutil.which("micromamba"):
        raise SystemExit(
            "Building for Windows on Linux needs micromamba on the PATH, to fetch Windows Python."
        )
    shutil.rmtree(_PYTHON, ignore_errors=True)
    packages = [f"python={_PYTHON_VERSION}", f"icu={_ICU}", "ucrt"]
    run("micromamba", "create", "-yq", "-p", _PYTHON, "--platform", "win-64", "-c", "conda-forge", *packages)
    shutil.rmtree(_PYTHON / "lib", ignore_errors=True)  # a stray twin of Lib
    (_PYTHON / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # it calls a function that Wine lacks


def _install_wheels(requirements: list[str]) -> None:
    # pip reads markers for this machine, so those of Windows are settled by hand.
    without_markers = [requirement.partition(";")[0] for requirement in requirements]
    pip = ["-m", "pip", "install", "--quiet", "--no-compile", "--upgrade", "-c", CONSTRAINTS]
    for_windows = ["--platform", "win_amd64", "--python-version", _PYTHON_VERSION, "--only-binary=:all:"]
    target = ["--target", _PYTHON / "Lib/site-packages"]
    run(prepare_venv(), *pip, *for_windows, *target, *without_markers, *_FREEZING_TOOLS)


def _prepare_prefix() -> None:
    """Set Wine up, with stand-ins for three DLLs of Windows 10 that Wine 8 lacks. They are never shipped."""
    if (_SYSTEM32 / "icuuc.dll").exists():
        return
    wine("wineboot", "--init")
    wine("winecfg", "-v", "win10")
    run("wineserver", "--wait", **_ENVIRONMENT)
    for library in (_PYTHON / "ucrtbase.dll", *(_PYTHON / "Library/bin").glob(f"icu*{_ICU}.dll")):
        (_SYSTEM32 / library.name).unlink(missing_ok=True)
        shutil.copyfile(library, _SYSTEM32 / library.name)
    _forwarding_dll("bcryptprimitives", {"ProcessPrng": "advapi32.SystemFunction036"})
    qt_headers = output_of("objdump", "-p", _PYTHON / "Lib/site-packages/PySide6/Qt6Core.dll")
    icu_functions = re.findall(r"\b(?:ucnv|UCNV)_\w+", qt_headers)
    _forwarding_dll("icuuc", {name: f"icuuc{_ICU}.{name}_{_ICU}" for name in icu_functions})


def _forwarding_dll(name: str, exports: dict[str, str]) -> None:
    """Link a DLL without code, whose every export leads to a function of another DLL."""
    forwards = "".join(f"{export} = {target}\n" for export, target in exports.items())
    definition = WORK / "windows" / f"{name}.def"
    definition.write_text(f"LIBRARY {name}.dll\nEXPORTS\n{forwards}")
    run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", _SYSTEM32 / f"{name}.dll", definition)
