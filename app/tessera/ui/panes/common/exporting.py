"""Ask where to save something, then make and write it in the background."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from tessera.storage.atomic import write_atomically
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.folders import usual_folder


def ask_export_path(parent: QWidget, workspace: Workspace, suggestion: str) -> Path | None:
    settings = workspace.services.settings
    folder = Path(settings.export_folder or usual_folder(settings))
    suggestion = re.sub(r'[\\/:*?"<>|]', "-", suggestion)
    suffix = Path(suggestion).suffix
    title = QCoreApplication.translate("Export", "Save as")
    name, _ = QFileDialog.getSaveFileName(
        parent, title, str(folder / suggestion), f"{suffix[1:].upper()} (*{suffix})"
    )
    if not name:
        return None
    path = Path(name)
    if path.suffix.lower() != suffix and not path.exists() and not Path(name + suffix).exists():
        path = Path(name + suffix)
    if workspace.is_open(path):
        text = QCoreApplication.translate(
            "Export", "{0} is open in Tessera, so it was not replaced. Choose another name."
        )
        workspace.tasks.failed.emit(text.format(path.name))
        return None
    settings.export_folder = str(path.parent)
    return path


def export(
    parent: QWidget,
    workspace: Workspace,
    suggestion: str,
    make: Callable[[], bytes],
    *,
    draws: bool = False,
    tell: Callable[[str, bool], object] | None = None,
) -> None:
    """`make` runs on a worker, unless it `draws` with Qt. `tell` gets a message and its success."""
    path = ask_export_path(parent, workspace, suggestion)
    if path is None:
        return
    content = partial(bytes, make()) if draws else make
    saved = QCoreApplication.translate("Export", "Saved {0} in {1}.").format(
        path.name, path.parent.name or path.parent
    )
    workspace.tasks.run(
        parent,
        f"export {path}",
        lambda _: write_atomically(path, content()),
        lambda _: tell(saved, True) if tell else workspace.announced.emit(saved),
        failed=(lambda problem: tell(problem, False)) if tell else None,
    )
