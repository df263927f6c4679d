"""The app's icon in each system's format, drawn from the one SVG."""

import struct

from product import ICON_SOURCE, ICONS
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from steps import emptied

SIZES = (16, 24, 32, 48, 64, 128, 256)
# Each slot of an .icns file, with its side in pixels.
ICNS_SLOTS = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def draw_icons() -> None:
    application = QGuiApplication(["icons", "-platform", "offscreen"])
    pictures = {side: _png(side) for side in {*SIZES, *ICNS_SLOTS.values()}}
    application.shutdown()
    emptied(ICONS)
    for side in SIZES:
        (ICONS / f"{side}.png").write_bytes(pictures[side])
    (ICONS / "icon.ico").write_bytes(_ico(pictures))
    (ICONS / "icon.icns").write_bytes(_icns(pictures))


def _png(side: int) -> bytes:
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON_SOURCE)).render(painter)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload, unused-ignore]
    return bytes(buffer.data().data())


def _ico(pictures: dict[int, bytes]) -> bytes:
    """Qt's own writer holds a single size, and Windows wants one for each place."""
    header = struct.pack("<3H", 0, 1, len(SIZES))
    offset = len(header) + 16 * len(SIZES)
    for side in SIZES:
        length = len(pictures[side])
        # A side of 256 is written as 0.
        header += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, length, offset)
        offset += length
    return header + b"".join(pictures[side] for side in SIZES)


def _icns(pictures: dict[int, bytes]) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", len(body) + 8) + body

    slots = (chunk(slot, pictures[side]) for slot, side in ICNS_SLOTS.items())
    return chunk(b"icns", b"".join(slots))
