# PyInstaller's recipe for every platform. Pass a --workpath outside build/, which is tracked.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

ROOT = Path(SPECPATH)

analysis = Analysis(
    [str(ROOT / "app/tessera/__main__.py")],
    pathex=[str(ROOT / "app")],
    datas=[(str(ROOT / name), f"tessera/{name}") for name in ("resources", "docs")] + collect_data_files("ctok"),
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="tessera", upx=False)
COLLECT(program, analysis.binaries, analysis.datas, name="tessera", upx=False)
