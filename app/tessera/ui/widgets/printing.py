"""HTML to a paged PDF."""

from PySide6.QtCore import QBuffer, QLocale, QMarginsF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPdfWriter, QTextDocument

from tessera.ui.widgets.theme import READING_FONT

_POINTS = 10


def pdf_from_html(html: str, title: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setPageSize(_local_paper())
    writer.setPageMargins(QMarginsF(0, 0, 0, 0), QPageLayout.Unit.Millimeter)  # print_ adds 2 cm
    document = QTextDocument()
    document.setDefaultFont(QFont(READING_FONT, _POINTS))
    document.setHtml(f"<body style='color:#000'>{html}</body>")  # black, whatever the theme
    document.print_(writer)
    del writer  # before the buffer that it writes to
    return bytes(buffer.data().data())


def _local_paper() -> QPageSize:
    if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem:
        return QPageSize(QPageSize.PageSizeId.Letter)
    return QPageSize(QPageSize.PageSizeId.A4)
