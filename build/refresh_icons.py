"""Draw resources/icons/tessera.svg as the icons and the side picture that the installers need."""

import random
import re
import struct

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from _environment import ROOT

_LOGO = ROOT / "resources/icons/tessera.svg"


def _png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(_LOGO)).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _ico() -> bytes:
    images = {size: _png(size) for size in (16, 24, 32, 48, 64, 256)}
    header, offset = struct.pack("<3H", 0, 1, len(images)), 6 + 16 * len(images)
    for size, data in images.items():
        header += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(data), offset)
        offset += len(data)
    return header + b"".join(images.values())


def _icns() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", len(data) + 8) + data

    sizes = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
    return chunk(b"icns", b"".join(chunk(kind, _png(size)) for kind, size in sizes.items()))


def _side_picture() -> QImage:
    """The logo over lines of tiles that fade, in NSIS's shape at the 150 % that laptops tend to use."""
    ground, *shades = map(QColor, re.findall(r"#\w{6}", _LOGO.read_text("utf-8")))
    image, lengths, count = QImage(246, 471, QImage.Format.Format_RGB32), random.Random(4), 0
    image.fill(ground)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        QSvgRenderer(str(_LOGO)).render(painter, QRectF(43, 40, 160, 160))
        painter.setPen(Qt.PenStyle.NoPen)
        for line in range(8):
            painter.setOpacity(0.9 * 0.68**line)
            left = 27
            while (length := min(lengths.randrange(21, 66, 3), 219 - left)) >= 12:
                painter.setBrush(shades[count % len(shades)])
                painter.drawRoundedRect(QRectF(left, 240 + 27 * line, length, 18), 4, 4)
                left, count = left + length + 6, count + 1
    return image


if __name__ == "__main__":
    (ROOT / "build/icons").mkdir(exist_ok=True)
    for suffix, content in {"png": _png(256), "ico": _ico(), "icns": _icns()}.items():
        (ROOT / "build/icons" / f"tessera.{suffix}").write_bytes(content)
    _side_picture().save(str(ROOT / "build/icons/installer.bmp"))
