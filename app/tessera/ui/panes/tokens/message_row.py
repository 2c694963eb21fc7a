"""One message of a conversation, to edit."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tessera.language import tr
from tessera.tokenizing.chat import ChatRole, Message
from tessera.ui.widgets.buttons import IconButton
from tessera.ui.widgets.fields import Choice, text_area
from tessera.ui.widgets.layouts import row
from tessera.ui.widgets.theme import Theme

_MOST_LINES = 4


class MessageRow(QWidget):
    changed = Signal()
    removed = Signal()

    def __init__(self, theme: Theme, message: Message) -> None:
        super().__init__()
        self.role = Choice(tr("Who speaks"), {role: role.label for role in ChatRole}, message.role)
        self.role.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.role.setMinimumContentsLength(0)
        self.text = text_area(tr("Message"), lines=1)
        self.text.setPlainText(message.text)
        remove = IconButton(theme, "x", tr("Remove this message"), self.removed.emit)
        layout = row(self.role, (self.text, 1), remove)
        for beside in (self.role, remove):
            layout.setAlignment(beside, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        self.role.changed.connect(self.changed)
        self.text.textChanged.connect(self.changed)
        self.text.document().documentLayout().documentSizeChanged.connect(self._fit_text)
        theme.changed.connect(self._fit_text)

    def message(self) -> Message:
        # toPlainText() would turn no-break spaces into spaces.
        text = self.text.document().toRawText().replace("\u2029", "\n")
        return Message(self.role.value, text)

    def _fit_text(self) -> None:
        lines = min(self.text.document().lineCount(), _MOST_LINES)
        self.text.setFixedHeight(
            self.text.sizeHint().height() + (lines - 1) * self.text.fontMetrics().lineSpacing()
        )
