"""A picture with its title and margins, as an image or as SVG."""

import math
import re

from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QFont, QFontInfo, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from tessera.ui.widgets.drawings import Picture, SizedDrawing, scaled_font, stacked, text_line
from tessera.ui.widgets.theme import READING_FONT, Theme

# A picture is laid out alike whatever the window's size and type.
_POINTS = 13
_WIDEST = 1100
_MARGIN = 32
_TITLE_SCALE = 1.5
_GAP_UNDER_TITLE = 4
_GAP_UNDER_HEADING = 22
# An image is enlarged until it fills a 4K slide's width or its height.
_IMAGE_SIZE = QSize(3840, 2160)
_LEAST_ENLARGEMENT = 2
_MOST_ENLARGEMENT = 6

_FONT_FAMILY = re.compile(r'(<(?:g|text) [^<>]*?font-family=")([^"]*)"')
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Slide:
    def __init__(self, theme: Theme, picture: Picture) -> None:
        self.title = picture.title
        self._background = theme.colour("page")
        self._content = _with_heading(theme, picture)
        self._size = QSize(
            math.ceil(self._content.width) + 2 * _MARGIN, math.ceil(self._content.height) + 2 * _MARGIN
        )

    def image(self) -> QImage:
        filling = min(_IMAGE_SIZE.width() / self._size.width(), _IMAGE_SIZE.height() / self._size.height())
        scale = min(max(filling, _LEAST_ENLARGEMENT), _MOST_ENLARGEMENT)
        # With an alpha channel, text gets no coloured fringes meant for this screen's pixels.
        image = QImage(self._size * scale, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(self._background)
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            self._paint(painter)
        return image

    def svg(self) -> bytes:
        buffer = QBuffer()
        whole = QRectF(0, 0, self._size.width(), self._size.height())
        generator = QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setSize(self._size)
        generator.setViewBox(whole)
        generator.setResolution(round(QApplication.primaryScreen().logicalDotsPerInch()))
        generator.setTitle(self.title)
        generator.setDescription("")
        with QPainter(generator) as painter:
            painter.fillRect(whole, self._background)
            self._paint(painter)
        source = bytes(buffer.data().data()).decode("utf-8", "replace")
        return _NOT_IN_XML.sub("\ufffd", _FONT_FAMILY.sub(_with_fallback, source)).encode()

    def _paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._content.paint_at(painter, _MARGIN, _MARGIN)


def png_file(image: QImage) -> bytes:
    """It takes a while, and may run on a worker."""
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs ask for bytes
    return bytes(buffer.data().data())


def _with_heading(theme: Theme, picture: Picture) -> SizedDrawing:
    font = QApplication.font()
    font.setFamily(QFontInfo(font).family())  # an SVG needs its real name, not "Sans Serif"
    font.setPointSizeF(_POINTS)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # hinted widths do not scale
    title = text_line(
        picture.title, scaled_font(font, _TITLE_SCALE, bold=True), theme.colour("text"), _WIDEST
    )
    subtitle = text_line(picture.subtitle, font, theme.colour("muted"), _WIDEST)
    heading = stacked([title, subtitle], _GAP_UNDER_TITLE)
    return stacked([heading, picture.draw(font, _WIDEST)], _GAP_UNDER_HEADING)


def _with_fallback(found: re.Match[str]) -> str:
    """Name a font of the same kind too, for a computer that lacks this one."""
    opening, family = found.groups()
    fallback = "Georgia, serif" if family == READING_FONT else "Arial, sans-serif"
    return f'{opening}{family}, {fallback}"'
