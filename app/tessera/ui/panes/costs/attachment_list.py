"""The reference files that go with every request."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from tessera.language import tr, tr_plural
from tessera.quoting.plan import Plan
from tessera.quoting.quoter import QuotedJob
from tessera.ui.panes.costs.plan_fields import PlanFields
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.buttons import IconButton, button
from tessera.ui.widgets.document_dialogs import ask_for_documents, dropped_paths
from tessera.ui.widgets.labels import label, plain_tooltip, set_look
from tessera.ui.widgets.layouts import boxed, column, row


class AttachmentList(QWidget):
    def __init__(self, workspace: Workspace, fields: PlanFields) -> None:
        super().__init__()
        self._workspace = workspace
        self._fields = fields
        # Each file's row, and the label in it that says how large it is.
        self._rows: dict[str, QWidget] = {}
        self.sizes: dict[str, QLabel] = {}
        self._list = column(spacing=0)
        self.add_button = button(tr("Attach files…"), self._ask)
        self.add_button.setToolTip(tr("A style guide or a story bible, to go with every request"))
        self.setLayout(column(self._list, row(self.add_button, None), spacing=2))
        self.setAcceptDrops(True)
        fields.showing.connect(self._show_plan)

    def attach(self, paths: list[Path]) -> None:
        names = [*self._fields.plan.attachments, *map(os.path.realpath, paths)]
        self._fields.change(attachments=tuple(dict.fromkeys(names)))

    def show_job(self, job: QuotedJob) -> None:
        for attachment, tokens in zip(job.material.attachments, job.quote.size.attachments, strict=True):
            size = self.sizes.get(str(attachment.path))
            if size is None:
                continue
            if attachment.problem:
                size.setText(tr("left out"))
            else:
                size.setText(tr_plural("{count:,} token", "{count:,} tokens", tokens).format(count=tokens))
            set_look(size, "bad" if attachment.problem else "muted")
            size.setToolTip(plain_tooltip(attachment.problem or " ".join(attachment.remarks)))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_paths(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.attach(dropped_paths(event.mimeData()))

    def _ask(self) -> None:
        self.attach(ask_for_documents(self, tr("Attach to every request"), self._workspace.services.settings))

    def _show_plan(self, plan: Plan) -> None:
        if plan.attachments == tuple(self._rows):
            return
        for old in self._rows.values():
            old.hide()
            old.deleteLater()
        self.sizes = {path: label("…", "muted") for path in plan.attachments}
        self._rows = {path: self._row_for(path) for path in plan.attachments}
        for new in self._rows.values():
            self._list.addWidget(new)

    def _row_for(self, path: str) -> QWidget:
        file = Path(path).name
        name = label(file)
        name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        name.setToolTip(plain_tooltip(path))
        remove = IconButton(
            self._workspace.theme, "x", tr("Remove {file}").format(file=file), partial(self._remove, path)
        )
        remove.setToolTip(plain_tooltip(remove.accessibleName()))
        return boxed(row((name, 1), self.sizes[path], remove))

    def _remove(self, path: str) -> None:
        self._fields.change(
            attachments=tuple(other for other in self._fields.plan.attachments if other != path)
        )
