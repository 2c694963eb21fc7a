"""Steps that every platform's package shares."""

from pathlib import Path

from _environment import ROOT, run

WORK = ROOT / ".cache" / "package"
DIST = ROOT / "dist"
_LARGEST_INSTALLER = 80_000_000


def pyinstaller_arguments(platform: str) -> list[str]:
    """Relative to the checkout, so that they hold under Wine too."""
    folder = (WORK / platform).relative_to(ROOT).as_posix()
    return [
        "-m",
        "PyInstaller",
        "-y",
        "--log-level",
        "WARN",
        "--workpath",
        f"{folder}/work",
        "--distpath",
        f"{folder}/frozen",
        "installer.spec",
    ]


def freeze(python: Path, platform: str) -> Path:
    run(python, *pyinstaller_arguments(platform))
    return WORK / platform / "frozen"


def announce(package: Path, *, installer: bool = True) -> None:
    size = package.stat().st_size
    print(f"{package.relative_to(ROOT)}: {size / 1e6:.1f} MB", flush=True)
    if installer and size > _LARGEST_INSTALLER:
        raise SystemExit(f"{package.name} is over the limit of 80 MB.")
