"""Where file dialogs start. Left to itself, Qt starts in the program's own folder."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from tessera.storage.settings import Settings


def usual_folder(settings: Settings) -> Path:
    """That of the last file opened, or else the user's documents."""
    recent = (Path(name).parent for name in settings.recent[:1])
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return next(filter(os.path.isdir, (*recent, documents)), Path.home())
