"""Where file dialogs start. Left to itself, Qt starts in the program's own folder."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from tessera.storage.settings import Settings


def usual_folder(settings: Settings) -> Path:
    """The folder of the last file opened, or else the user's documents, or else their home."""
    if settings.recent:
        last_used = Path(settings.recent[0]).parent
        if os.path.isdir(last_used):
            return last_used
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return documents if os.path.isdir(documents) else Path.home()
