"""The manual, the glossary and the About box, all offline."""

import re
from html import escape
from itertools import product
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextBlockFormat, QTextCursor, QTextTable
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from tessera import __version__
from tessera.language import tr
from tessera.storage.paths import bundled_folder, resource
from tessera.ui.widgets.basics import button, column, label, named, row, text_area

_PICTURE_WIDTH = 680


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Only the manual's own pictures are ever loaded."""
        image = QImage(str(bundled_folder("docs") / "images" / QUrl(name).fileName()))
        ratio = max(1.0, image.width() / _PICTURE_WIDTH)
        if image.isNull() or ratio == 1:
            return image
        screen = self.devicePixelRatioF()
        scaled = image.scaledToWidth(int(_PICTURE_WIDTH * screen), Qt.TransformationMode.SmoothTransformation)
        scaled.setDevicePixelRatio(screen)
        return scaled


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Tessera manual"))
        contents = (bundled_folder("docs") / "index.md").read_text("utf-8")
        self._pages = {name: title for title, name in re.findall(r"\[(.+?)\]\(([\w-]+)\.md\)", contents)} | {
            "glossary": tr("Glossary")
        }
        self.contents = named(QListWidget(), tr("Contents"))
        self.contents.addItems(list(self._pages.values()))
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 30)
        self.page = named(_Page(openLinks=False), tr("Manual page"))
        self.page.setProperty("look", "card")
        self.page.document().setDocumentMargin(20)
        self.setLayout(row(self.contents, (self.page, 1), margin=10))
        self.resize(
            min(1000, self.screen().availableSize().width() - 40),
            min(720, self.screen().availableSize().height() - 70),
        )
        self.contents.currentRowChanged.connect(self._load)
        self.page.anchorClicked.connect(lambda link: self.turn_to(link.fileName().removesuffix(".md")))

    def turn_to(self, name: str) -> None:
        if name in self._pages:
            self.contents.setCurrentRow(list(self._pages).index(name))
        self.show()
        self.raise_()

    def _load(self, number: int) -> None:
        name = list(self._pages)[number]
        if name == "glossary":
            from tessera.lessons.lesson_files import glossary

            terms = "".join(
                f"<p><b>{escape(term)}</b><br>{escape(meaning)}</p>" for term, meaning in glossary().items()
            )
            self.page.setHtml(f"<h1>{self._pages[name]}</h1>{terms}")
            return
        self.page.setMarkdown((bundled_folder("docs") / f"{name}.md").read_text("utf-8"))
        block = self.page.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel():  # Qt sets headings tight against the text above
                spacing = QTextBlockFormat()
                spacing.setTopMargin(18)
                spacing.setBottomMargin(6)
                QTextCursor(block).mergeBlockFormat(spacing)
            block = block.next()
        for frame in self.page.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                self._style_table(frame)

    def _style_table(self, table: QTextTable) -> None:
        """Qt's own are boxed in, with no room around the words."""
        look = table.format()
        look.setBorder(0)
        look.setCellPadding(6)
        look.setCellSpacing(0)
        look.setTopMargin(8)
        look.setBottomMargin(8)
        table.setFormat(look)
        for number, column_number in product(range(0, table.rows(), 2), range(table.columns())):
            cell = table.cellAt(number, column_number)
            shaded = cell.format()
            shaded.setBackground(QColor(128, 128, 128, 18 if number else 44))
            cell.setFormat(shaded)


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("About Tessera"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._files = sorted(
            resource("licences").glob("*.txt"), key=lambda path: (path.stem != "Credits", path.stem.lower())
        )
        self.names = named(QListWidget(), tr("Licences"))
        self.names.addItems([path.stem for path in self._files])
        self.text = text_area(tr("Licence text"))
        self.text.setReadOnly(True)
        summary = tr(
            "See how language models cut text into tokens. Free under the MIT licence; it never goes online."
        )
        self.setLayout(
            column(
                label(f"Tessera {__version__}", "large"),
                label(summary, "muted", wrap=True),
                (row((self.names, 1), (self.text, 3)), 1),
                row(None, button(tr("Close"), self.accept)),
                margin=14,
            )
        )
        self.resize(860, 540)
        self.names.currentRowChanged.connect(
            lambda number: self.text.setPlainText(self._files[number].read_text("utf-8", "replace"))
        )
        self.names.setCurrentRow(0)
