"""Steps that every platform's package shares."""

from pathlib import Path

from _environment import ROOT, run

WORK = ROOT / ".cache" / "package"
DIST = ROOT / "dist"
_MEGABYTE = 1_000_000
_MOST_INSTALLER_MEGABYTES = 80


def pyinstaller_arguments(platform: str) -> list[str]:
    """What to give Python to freeze the program. Paths are relative, so that they hold under Wine too."""
    folder = (WORK / platform).relative_to(ROOT).as_posix()
    pyinstaller = ["-m", "PyInstaller", "-y", "--log-level", "WARN"]
    folders = ["--workpath", f"{folder}/work", "--distpath", f"{folder}/frozen"]
    return [*pyinstaller, *folders, "installer.spec"]


def freeze(python: Path, platform: str) -> Path:
    """Freeze the program, and give the folder that holds it."""
    run(python, *pyinstaller_arguments(platform))
    return WORK / platform / "frozen"


def announce(package: Path, *, installer: bool = True) -> None:
    """Print a package's size, and stop if an installer is too large."""
    megabytes = package.stat().st_size / _MEGABYTE
    print(f"{package.relative_to(ROOT)}: {megabytes:.1f} MB", flush=True)
    if installer and megabytes > _MOST_INSTALLER_MEGABYTES:
        raise SystemExit(f"{package.name} is over the limit of {_MOST_INSTALLER_MEGABYTES} MB.")
