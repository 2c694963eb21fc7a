"""The user data in storage/version_1, which commit 8c2a0d7 wrote. It must never be edited."""

import json
import shutil
from pathlib import Path

FOLDER = Path(__file__).parent / "storage" / "version_1"


def install_released_data(target):
    """Copy it to `home` and `Documents` in a folder, with the stored paths leading to the copy."""
    shutil.copytree(FOLDER, target, dirs_exist_ok=True)
    documents = json.dumps(str(target.resolve() / "Documents"))[:-1]
    for path in (target / "home").rglob("*.json"):
        path.write_bytes(path.read_bytes().replace(b'"/Documents', documents.encode()))
