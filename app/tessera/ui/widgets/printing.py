"""HTML to a paged PDF."""

from PySide6.QtCore import QBuffer, QLocale, QMarginsF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPdfWriter, QTextDocument


def pdf_from_html(html: str, title: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    letter = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(0, 0, 0, 0), QPageLayout.Unit.Millimeter)  # print_ adds 2 cm
    document = QTextDocument()
    document.setDefaultFont(QFont("Literata", 10))
    document.setHtml(f"<body style='color:#000'>{html}</body>")
    document.print_(writer)
    del writer
    return bytes(buffer.data().data())
