"""Questions that must be answered before anything else happens."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QMessageBox,
    QWidget,
)


def ask(parent: QWidget, question: str, detail: str, *answers: str) -> str | None:
    """Ask, and give the answer chosen, or None for Cancel. The first answer is the default."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Tessera", "", QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}")
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    for answer, its_button in zip(answers, buttons, strict=True):
        if its_button is clicked:
            return answer
    return None


def confirm(parent: QWidget, question: str, detail: str, yes: str) -> bool:
    return ask(parent, question, detail, yes) is not None
