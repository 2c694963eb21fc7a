"""The per-user installer and the portable zip, built on Windows or, through Wine, on Linux."""

import os
import shutil
from pathlib import Path

from _environment import ROOT, VERSION, install_programs, prepare_venv, run
from _freezing import DIST, WORK, announce, freeze


def build(freeze_only: bool) -> None:
    if os.name == "nt":
        program = freeze(prepare_venv("freeze"), "windows") / "Tessera"
        run(program / "tessera-cli.exe", "check")
    else:
        from _wine import freeze_under_wine

        program = freeze_under_wine()
    if freeze_only:
        return
    portable = shutil.make_archive(
        str(DIST / f"Tessera-{VERSION}-portable"), "zip", program.parent, program.name
    )
    announce(Path(portable), installer=False)
    installer = DIST / f"Tessera-{VERSION}-setup.exe"
    defines = {
        "VERSION": VERSION,
        "PROGRAM": program,
        "OUTPUT": installer,
        "REMOVALS": _removal_list(program),
    }
    defines |= {
        "ICON": ROOT / "build/icons/tessera.ico",
        "PICTURE": ROOT / "build/icons/installer.bmp",
        "KILOBYTES": sum(path.stat().st_size for path in program.rglob("*")) // 1024,
    }
    run(
        _makensis(),
        "-V2",
        *(f"-D{name}={value}" for name, value in defines.items()),
        ROOT / "build/installer.nsi",
    )
    announce(installer)


def _removal_list(program: Path) -> Path:
    """The uninstaller names each file, so that it removes nothing that it did not install."""
    lines = []
    for path in sorted(program.rglob("*"), reverse=True):
        name = "\\".join(path.relative_to(program).parts).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    listing = WORK / "windows" / "removals.nsh"
    listing.write_text("".join(lines), "utf-8-sig")
    return listing


def _makensis() -> str:
    if os.name != "nt":
        install_programs({"makensis": "nsis"})
        return "makensis"
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "")) / "NSIS" / "makensis.exe"
    if not (shutil.which("makensis") or usual.exists()):
        if shutil.which("choco"):
            run("choco", "install", "nsis", "-y")
        else:
            run("winget", "install", "--exact", "--id", "NSIS.NSIS", "--accept-source-agreements")
    return shutil.which("makensis") or str(usual)
