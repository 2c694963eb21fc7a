"""Notices when a file that is attached to the job changes, goes or comes back."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer, Signal

from tessera.documents.stamps import Stamp, stamp_of
from tessera.quoting.attachments import Attachment
from tessera.ui.state.tasks import Tasks

_INTERVAL_MS = 1000


class AttachmentWatcher(QObject):
    changed = Signal()

    def __init__(self, tasks: Tasks, parent: QObject) -> None:
        super().__init__(parent)
        self._tasks = tasks
        self._attachments: Sequence[Attachment] = ()
        self._last_seen: list[Stamp] = []
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self.look)

    def watch(self, attachments: Sequence[Attachment]) -> None:
        """These, as they were last read. A problem is reported when it is new."""
        known = {attachment.problem for attachment in self._attachments}
        for attachment in attachments:
            if attachment.problem and attachment.problem not in known:
                self._tasks.failed.emit(attachment.problem)
        self._attachments = attachments
        self._tasks.cancel(self, "look")
        if not attachments:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()

    def look(self) -> None:
        paths = [attachment.path for attachment in self._attachments]
        self._tasks.run(self, "look", lambda _: list(map(stamp_of, paths)), self._compare)

    def _compare(self, stamps: list[Stamp]) -> None:
        """A change counts once it has held for two looks, as the file may be half written."""
        has_held = stamps == self._last_seen
        self._last_seen = stamps
        if has_held and stamps != [attachment.stamp for attachment in self._attachments]:
            self._last_seen = []
            self.changed.emit()
