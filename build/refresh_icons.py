"""Draw resources/icons/tessera.svg as the icons and the side picture that the installers need."""

import random
import re
import struct
from collections.abc import Iterator
from itertools import cycle

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from _environment import ROOT

_LOGO = ROOT / "resources/icons/tessera.svg"
_ICONS = ROOT / "build/icons"

_ICO_SIZES = (16, 24, 32, 48, 64, 256)
# Reserved, 1 for an icon, and the number of images.
_ICO_HEADER = struct.Struct("<3H")
# Width, height, palette size, reserved, planes, bits a pixel, and the image's length and offset.
_ICO_ENTRY = struct.Struct("<4B2H2I")
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
# A chunk's kind, and its length with this header.
_ICNS_HEADER = struct.Struct(">4sI")

# The side picture has NSIS's shape, at the 150 % that laptops tend to use.
_PICTURE_SIZE = QSize(246, 471)
_LOGO_BOX = QRectF(43, 40, 160, 160)
_TILE_LINES = 8
_TILES_TOP = 240
_TILES_LEFT = 27
_TILES_RIGHT = 219
_LINE_PITCH = 27
_TILE_HEIGHT = 18
_TILE_GAP = 6
_TILE_RADIUS = 4
_TILE_WIDTHS = range(21, 66, 3)
_NARROWEST_TILE = 12
_FIRST_OPACITY = 0.9
_FADE_A_LINE = 0.68


def _png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(_LOGO)).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _ico() -> bytes:
    images = {size: _png(size) for size in _ICO_SIZES}
    header = _ICO_HEADER.pack(0, 1, len(images))
    offset = _ICO_HEADER.size + _ICO_ENTRY.size * len(images)
    for size, data in images.items():
        side = size % 256  # in one byte, where 0 means 256
        header += _ICO_ENTRY.pack(side, side, 0, 0, 1, 32, len(data), offset)
        offset += len(data)
    return header + b"".join(images.values())


def _icns() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return _ICNS_HEADER.pack(kind, _ICNS_HEADER.size + len(data)) + data

    images = [chunk(kind, _png(size)) for kind, size in _ICNS_SIZES.items()]
    return chunk(b"icns", b"".join(images))


def _side_picture() -> QImage:
    """The logo over lines of tiles that fade, all in the logo's colours."""
    ground, *tile_colours = map(QColor, re.findall(r"#\w{6}", _LOGO.read_text("utf-8")))
    colours = cycle(tile_colours)
    chance = random.Random(4)  # seeded, so that the picture is the same each time
    image = QImage(_PICTURE_SIZE, QImage.Format.Format_RGB32)
    image.fill(ground)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        QSvgRenderer(str(_LOGO)).render(painter, _LOGO_BOX)
        painter.setPen(Qt.PenStyle.NoPen)
        for line in range(_TILE_LINES):
            painter.setOpacity(_FIRST_OPACITY * _FADE_A_LINE**line)
            for tile in _line_of_tiles(_TILES_TOP + _LINE_PITCH * line, chance):
                painter.setBrush(next(colours))
                painter.drawRoundedRect(tile, _TILE_RADIUS, _TILE_RADIUS)
    return image


def _line_of_tiles(top: int, chance: random.Random) -> Iterator[QRectF]:
    left = _TILES_LEFT
    while True:
        width = min(chance.choice(_TILE_WIDTHS), _TILES_RIGHT - left)
        if width < _NARROWEST_TILE:
            return
        yield QRectF(left, top, width, _TILE_HEIGHT)
        left += width + _TILE_GAP


def main() -> None:
    _ICONS.mkdir(exist_ok=True)
    (_ICONS / "tessera.png").write_bytes(_png(256))
    (_ICONS / "tessera.ico").write_bytes(_ico())
    (_ICONS / "tessera.icns").write_bytes(_icns())
    _side_picture().save(str(_ICONS / "installer.bmp"))


if __name__ == "__main__":
    main()
