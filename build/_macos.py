"""The .app and its disk image. This has never been run on a Mac.

Signing needs TESSERA_SIGN_IDENTITY (a Developer ID in the keychain). Notarising also needs
TESSERA_NOTARY_PROFILE (a profile stored with `xcrun notarytool store-credentials`).
"""

import os
import platform
from pathlib import Path

from _environment import VERSION, prepare_venv, run
from _freezing import DIST, WORK, announce, freeze


def build(freeze_only: bool) -> None:
    python = prepare_venv("freeze")
    application = freeze(python, "macos") / "Tessera.app"
    run(application / "Contents/MacOS/tessera-cli", "check")
    if freeze_only:
        return
    image = _disk_image(python, application)
    _sign_and_notarise(application, image)
    announce(image)


def _disk_image(python: Path, application: Path) -> Path:
    settings = WORK / "macos" / "disk-image.py"
    layout = {
        "files": [str(application)],
        "symlinks": {"Applications": "/Applications"},
        "icon_locations": {"Tessera.app": (140, 130), "Applications": (400, 130)},
        "window_rect": ((200, 200), (540, 300)),
        "icon_size": 96,
        "format": "ULMO",  # LZMA, to stay within the size limit
    }
    settings.write_text("".join(f"{name} = {value!r}\n" for name, value in layout.items()), "utf-8")
    image = DIST / f"Tessera-{VERSION}-{platform.machine()}.dmg"
    run(python, "-m", "dmgbuild", "-s", settings, "Tessera", image)
    return image


def _sign_and_notarise(application: Path, image: Path) -> None:
    """Do as much of each as the environment allows. PyInstaller has signed the application already."""
    identity = os.environ.get("TESSERA_SIGN_IDENTITY")
    if not identity:
        return
    run("codesign", "--verify", "--deep", "--strict", application)
    run("codesign", "--sign", identity, "--timestamp", image)
    if profile := os.environ.get("TESSERA_NOTARY_PROFILE"):
        run("xcrun", "notarytool", "submit", image, "--keychain-profile", profile, "--wait")
        run("xcrun", "stapler", "staple", image)
