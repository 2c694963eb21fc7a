"""Keeps the settings file up to date with the window."""

import contextlib

from PySide6.QtCore import QObject

from tessera.errors import TesseraError
from tessera.ui.shell.placement import Placement
from tessera.ui.shell.text_page import TextPage
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.timers import later

_DELAY_MS = 500


class SettingsKeeper(QObject):
    """It saves soon after each change, and not only on closing, so that a crash forgets little."""

    def __init__(self, workspace: Workspace, page: TextPage, placement: Placement) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._page = page
        self._placement = placement
        self._timer = later(self, _DELAY_MS, self.save)
        for signal in (
            workspace.document_changed,
            workspace.tokenizer_changed,
            workspace.view_changed,
            workspace.prices_changed,
            workspace.theme.changed,
            page.area.files.synchronised,
            page.area.tabs.removed,
        ):
            signal.connect(self._save_soon)

    def save(self) -> None:
        """Have each part write its state into the settings, then write the file."""
        self._timer.stop()
        services = self._workspace.services
        theme = self._workspace.theme
        services.settings.theme = theme.mode
        services.settings.motion = theme.motion
        self._workspace.remember()
        self._page.remember()
        if not theme.projector:
            self._placement.remember()
        with contextlib.suppress(TesseraError):  # an unwritable folder was reported at the start
            services.settings_file.save()

    def _save_soon(self) -> None:
        self._timer.start()
