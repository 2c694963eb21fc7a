"""Colours, icons and the style sheet, in light and dark."""

from string import Template

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from tessera.storage.paths import resource
from tessera.storage.settings import ThemeMode

# role: (light, dark, light on a projector, dark on a projector)
_COLOURS = {
    "window": ("#f4f2ee", "#1c1e24", "#ffffff", "#000000"),
    "page": ("#fffefc", "#24272e", "#ffffff", "#000000"),
    "stripe": ("#f9f7f3", "#292c34", "#f0f0f0", "#181818"),
    "text": ("#24262b", "#e7e5e0", "#000000", "#ffffff"),
    "muted": ("#666a73", "#a0a4ae", "#202020", "#e8e8e8"),
    "faint": ("#a4a6ab", "#6b707c", "#707070", "#909090"),
    "line": ("#dcd8d0", "#3a3e49", "#606060", "#b0b0b0"),
    "hover": ("#e9e6df", "#333742", "#dddddd", "#333333"),
    "accent": ("#3b5bc4", "#8fabff", "#0030c0", "#9fc0ff"),
    "on_accent": ("#ffffff", "#14161b", "#ffffff", "#000000"),
    "soft_accent": ("#dfe6fa", "#333f63", "#d0dcff", "#1c2f66"),
    "good": ("#1d6b45", "#86dbad", "#00501e", "#90ffb8"),
    "soft_good": ("#dcf1e4", "#23402f", "#d8ffe4", "#003315"),
    "warning": ("#7d5300", "#f2c879", "#603c00", "#ffd980"),
    "soft_warning": ("#fbeecb", "#473a1e", "#fff0c0", "#3a2a00"),
    "bad": ("#ab2f2f", "#ff9f9a", "#a00000", "#ffb0b0"),
    "soft_bad": ("#fae0dd", "#4d2a2b", "#ffe0e0", "#440000"),
}
_LIGHT_TILES = ["#fde7c0", "#d3e7fb", "#d5f0dc", "#fadadd", "#e6defa", "#d0efee"]
_DARK_TILES = ["#54452b", "#2c4360", "#2b4c3c", "#57353e", "#443a64", "#274b50"]
_ICON_PIXELS = 48
_PROJECTOR_SCALE = 1.5


class Theme(QObject):
    changed = Signal()
    projector_changed = Signal(bool)

    def __init__(self, mode: ThemeMode, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.mode = mode
        self.projector = False
        self.dark = False
        self._icons: dict[tuple[str, str], QIcon] = {}
        self._normal_font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
        self._normal_font.setPointSizeF(max(self._normal_font.pointSizeF(), 9.5))
        load_reading_font()
        self._applied: tuple[bool, bool] | None = None
        self.set_mode(mode)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)

    @property
    def scale(self) -> float:
        return _PROJECTOR_SCALE if self.projector else 1.0

    def set_mode(self, mode: ThemeMode) -> None:
        self.mode = mode
        schemes = {ThemeMode.LIGHT: Qt.ColorScheme.Light, ThemeMode.DARK: Qt.ColorScheme.Dark}
        # For what the system draws, such as the title bar.
        QApplication.styleHints().setColorScheme(schemes.get(mode, Qt.ColorScheme.Unknown))
        self._apply()

    def set_projector(self, projector: bool) -> None:
        self.projector = projector
        self.projector_changed.emit(projector)
        self._apply()

    def hex(self, role: str) -> str:
        return _COLOURS[role][self.dark + 2 * self.projector]

    def colour(self, role: str) -> QColor:
        return QColor(self._colours[role])

    def tile(self, shade: int) -> QColor:
        return self._tiles[shade % len(self._tiles)]

    def tile_edge(self, shade: int) -> QColor:
        return self._edges[shade % len(self._edges)]

    def reading_font(self, points: float) -> QFont:
        font = QFont("Literata")
        font.setPointSizeF(points * self.scale)
        font.setWordSpacing(round(points * self.scale / 6))  # tiles make words look closer than they are
        font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        return font

    def icon(self, name: str, role: str = "text") -> QIcon:
        colour = self.hex(role)
        if (name, colour) not in self._icons:
            source = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
            pixmap = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                QSvgRenderer(QByteArray(source)).render(painter)
            self._icons[name, colour] = QIcon(pixmap)
        return self._icons[name, colour]

    def _apply(self) -> None:
        system_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.dark = self.mode is ThemeMode.DARK or (self.mode is ThemeMode.SYSTEM and system_dark)
        application = QApplication.instance()
        if self._applied != (self.dark, self.projector) and isinstance(application, QApplication):
            self._applied = (self.dark, self.projector)
            self._restyle(application)
        self.changed.emit()

    def _restyle(self, application: QApplication) -> None:
        self._colours = {role: QColor(self.hex(role)) for role in _COLOURS}
        self._tiles = [QColor(colour) for colour in (_DARK_TILES if self.dark else _LIGHT_TILES)]
        self._edges = [
            self.colour("faint") if self.projector else tile.lighter(150) if self.dark else tile.darker(118)
            for tile in self._tiles
        ]
        font = QFont(self._normal_font)
        font.setPointSizeF(font.pointSizeF() * self.scale)
        application.setFont(font)  # first: set while there is no sheet, it misses some widgets
        # Replacing one sheet by another restyles each widget once for every ancestor: eight times slower.
        application.setStyleSheet("")
        application.setPalette(self._palette())
        values = {role: self.hex(role) for role in _COLOURS}
        values |= {"icons": resource("icons").as_posix(), "large": f"{font.pointSizeF() * 1.6:.1f}pt"}
        values["heading"] = f"{font.pointSizeF() * 1.15:.1f}pt"
        application.setStyleSheet(Template(resource("style.qss").read_text("utf-8")).substitute(values))

    def _palette(self) -> QPalette:
        role = QPalette.ColorRole
        palette = QPalette(self.colour("page"), self.colour("window"))
        for name, roles in {
            "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
            "page": (role.Base, role.ToolTipBase),
            "stripe": (role.AlternateBase,),
            "soft_accent": (role.Highlight,),
            "accent": (role.Link, role.LinkVisited, role.Accent),
            "muted": (role.PlaceholderText,),
        }.items():
            for each in roles:
                palette.setColor(each, self.colour(name))
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, self.colour("faint"))
        return palette


def tile_shades(ids: list[int]) -> list[int]:
    """Each token has its own colour, so typing does not recolour the page, but never its neighbour's."""
    shades: list[int] = []
    previous = -1
    for token_id in ids:
        shade = (token_id * 2654435761 >> 8) % len(_LIGHT_TILES)
        previous = shade if shade != previous else (shade + 1) % len(_LIGHT_TILES)
        shades.append(previous)
    return shades


def load_reading_font() -> None:
    if not QFontDatabase.applicationFontFamilies(0):
        QFontDatabase.addApplicationFont(str(resource("fonts", "Literata.ttf")))
