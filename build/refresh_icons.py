"""Draw resources/icons/tessera.svg as the .png, .ico and .icns that the installers need."""

import struct

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from _environment import ROOT


def _png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources/icons/tessera.svg")).render(painter)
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


if __name__ == "__main__":
    (ROOT / "build/icons").mkdir(exist_ok=True)
    for suffix, content in {"png": _png(256), "ico": _ico(), "icns": _icns()}.items():
        (ROOT / "build/icons" / f"tessera.{suffix}").write_bytes(content)
