"""The merge-frequency chart, with the tokens that remain beside it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QCheckBox, QMenu, QPushButton, QSizePolicy, QWidget

from tessera.language import tr
from tessera.storage.csv_export import csv_file
from tessera.training.history import History
from tessera.ui.panes.common.exporting import export
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import column, label, row
from tessera.ui.widgets.theme import ColourRole

_MOST_BARS = 24


class _PlainAxis(pg.AxisItem):  # type: ignore[misc]
    """Numbers as people write them, with no 1e+06 or superscripts."""

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        numbers = [10**value if self.logMode else value for value in values]
        texts = [f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}" for number in numbers]
        if self.logMode:
            return [
                text if abs(value - round(value)) < 1e-6 else ""
                for value, text in zip(values, texts, strict=True)
            ]
        return texts


class MergeChart(QWidget):
    """Steps are numbered from 1. For Unigram they are rounds."""

    step_clicked = Signal(int)

    def __init__(self, workspace: Workspace, *, tools: bool = True) -> None:
        super().__init__()
        self._workspace = workspace
        self._algorithm = "bpe"
        self._history: History | None = None
        self._current = 0
        self.points: list[tuple[float, float]] = []
        self.canvas = pg.GraphicsLayoutWidget()
        self.canvas.setAccessibleName(tr("Merge-frequency chart"))
        self.canvas.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plots = [self._add_plot(), self._add_plot()]
        self.canvas.ci.layout.setColumnStretchFactor(0, 3)
        self.canvas.ci.layout.setColumnStretchFactor(1, 2)
        self._curves = [plot.plot() for plot in self.plots]
        self._markers = [pg.InfiniteLine(angle=90) for _ in self.plots]
        for plot, marker in zip(self.plots, self._markers, strict=True):
            plot.addItem(marker, ignoreBounds=True)
        self._bar_items: list[Any] = []
        self.hover = label(look="muted")
        self.hover.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.log_steps, self.log_values = QCheckBox(tr("Log steps")), QCheckBox(tr("Log values"))
        self.log_values.setChecked(True)
        self.save_button = QPushButton(tr("Save chart"), autoDefault=False)
        menu = QMenu(self.save_button)
        for kind in ("png", "svg", "csv"):
            menu.addAction(kind.upper() + "…", partial(self.save, kind))
        self.save_button.setMenu(menu)
        self.setLayout(
            column(
                (self.canvas, 1),
                row((self.hover, 1), self.log_steps, self.log_values, self.save_button),
                spacing=3,
            )
        )
        self._tools = tools
        self.save_button.setVisible(tools)
        self.log_steps.toggled.connect(self._draw)
        self.log_values.toggled.connect(self._draw)
        self.canvas.scene().sigMouseMoved.connect(self._hovered)
        self.canvas.scene().sigMouseClicked.connect(self._clicked)
        workspace.theme.changed.connect(self._restyle)
        self._restyle()

    def begin(self, algorithm: str) -> None:
        self._algorithm, self._history, self.points, self._current = algorithm, None, [], 0
        self.hover.clear()
        self._restyle()

    def grow(self, points: list[tuple[float, float]]) -> None:
        self.points = points
        self._draw()

    def show_history(self, history: History) -> None:
        self.begin(history.options.algorithm)
        self._history = history
        self.hover.setText(tr("Point at the chart to name a step, and click to go to it."))
        steps = [(step.score, float(step.tokens_left)) for step in history.steps]
        self.grow(steps or [(each.size, each.likelihood) for each in history.rounds])

    def mark(self, step: int) -> None:
        self._current = step
        for marker in self._markers:
            marker.setVisible(0 < step <= len(self.points))
            marker.setPos(np.log10(max(step, 1)) if self._logs()[0] else step)
        if self._bar_items:
            self._markers[0].hide()
            self._bar_items[0].setOpts(brushes=self._bar_colours())

    def describe(self, step: int) -> str:
        history = self._history
        if history is None:
            return ""
        if history.rounds:
            each = history.rounds[step - 1]
            return tr("Round {0}: {1:,} pieces, log-likelihood {2:,.0f}").format(
                step, each.size, each.likelihood
            )
        merge = history.steps[step - 1]
        text = tr("Merge {0:,}: {1} + {2}, {3:,} times; {4:,} tokens left")
        score = tr("; score {0:.3g}").format(merge.score) if self._algorithm == "wordpiece" else ""
        return (
            text.format(
                step,
                history.shown(merge.left),
                history.shown(merge.right),
                merge.occurrences,
                merge.tokens_left,
            )
            + score
        )

    def rendered(self, kind: str) -> bytes:
        if kind == "csv":
            return csv_file(_table(self._history) if self._history else [])
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        size = self.canvas.viewport().size()
        if kind == "png":
            image = QImage(size * 2, QImage.Format.Format_RGB32)
            with QPainter(image) as painter:
                self.canvas.render(painter)
            QImageWriter(buffer, b"png").write(image)
        else:
            svg = QSvgGenerator()
            svg.setOutputDevice(buffer)
            svg.setSize(size)
            svg.setResolution(self.logicalDpiX())
            svg.setViewBox(QRectF(0, 0, size.width(), size.height()))
            with QPainter(svg) as painter:
                self.canvas.render(painter)
        return bytes(buffer.data().data())

    def save(self, kind: str) -> None:
        export(
            self,
            self._workspace,
            f"merges.{kind}",
            partial(self.rendered, kind),
            draws=True,
            tell=lambda text, _: self.hover.setText(text),
        )

    def sizeHint(self) -> QSize:
        return QSize(600, 220)

    def _add_plot(self) -> Any:
        plot = self.canvas.addPlot(
            axisItems={side: _PlainAxis(side) for side in ("left", "bottom")}, enableMenu=False
        )
        plot.setMouseEnabled(x=False, y=False)
        plot.hideButtons()
        for side in ("left", "bottom"):
            plot.getAxis(side).enableAutoSIPrefix(False)
            plot.getAxis(side).setStyle(
                maxTextLevel=0, maxTickLevel=0, hideOverlappingLabels=side == "bottom"
            )
        plot.getAxis("bottom").setTickDensity(1.3)
        return plot

    @property
    def _has_bars(self) -> bool:
        return self._history is not None and 0 < len(self.points) <= _MOST_BARS

    def _logs(self) -> tuple[bool, bool]:
        return (False, False) if self._has_bars else (self.log_steps.isChecked(), self.log_values.isChecked())

    def _bar_colours(self) -> list[Any]:
        theme = self._workspace.theme
        return [
            theme.colour("accent" if step == self._current else "soft_accent")
            for step in range(1, len(self.points) + 1)
        ]

    def _restyle(self) -> None:
        theme, unigram = self._workspace.theme, self._algorithm == "unigram"
        first = {"bpe": tr("Count of each merge"), "wordpiece": tr("Score of each merge")}.get(
            self._algorithm, tr("Pieces by round")
        )
        second = tr("Log-likelihood by round") if unigram else tr("Tokens left after each merge")
        font = QApplication.font()
        self.canvas.setMinimumHeight(int(font.pointSizeF() * 13.5))
        self.canvas.setBackground(theme.colour("page"))
        roles: list[ColourRole] = ["accent", "good"]
        for plot, title, curve, marker, role in zip(
            self.plots, (first, second), self._curves, self._markers, roles, strict=True
        ):
            plot.setTitle(title, color=theme.hex("text"), size=f"{font.pointSizeF():.0f}pt")
            plot.getAxis("left").setTickDensity(1.8 / theme.scale**2)
            curve.setPen(pg.mkPen(theme.colour(role), width=2))
            marker.setPen(pg.mkPen(theme.colour("warning"), width=1.5, style=Qt.PenStyle.DashLine))
            for axis in map(plot.getAxis, ("left", "bottom")):
                axis.setPen(theme.colour("faint"))
                axis.setTextPen(theme.colour("muted"))
                axis.setTickFont(font)
        self._draw()

    def _draw(self) -> None:
        values = np.array(self.points, float).reshape(-1, 2)
        log_steps, log_values = self._logs()
        # Dense at the start, where a log axis spreads the steps out; a screen cannot show more.
        kept = np.unique(
            np.concatenate(
                [
                    np.arange(min(len(values), 400)),
                    np.linspace(0, len(values) - 1, min(len(values), 1200)).astype(int),
                ]
            )
        )
        for item in self._bar_items:
            self.plots[0].removeItem(item)
        self._bar_items = []
        self.log_steps.setVisible(self._tools and not self._has_bars)
        self.log_values.setVisible(self._tools and not self._has_bars)
        for number, (plot, curve) in enumerate(zip(self.plots, self._curves, strict=True)):
            plot.getAxis("bottom").setLogMode(log_steps)
            plot.getAxis("left").setLogMode(log_values and number == 0)
            heights = values[kept, number]
            curve.setData(
                np.log10(kept + 1) if log_steps else kept + 1,
                np.log10(heights) if log_values and number == 0 else heights,
            )
            whole = [[(step, str(step)) for step in range(1, len(values) + 1, 1 + len(values) // 9)]]
            plot.getAxis("bottom").setTicks(whole if self._has_bars else None)
            plot.enableAutoRange()
        self._curves[0].setVisible(not self._has_bars)
        self._curves[1].setSymbol("o" if self._has_bars else None)
        self._curves[1].setSymbolSize(6)
        self._curves[1].setSymbolBrush(self._workspace.theme.colour("good"))
        if self._has_bars and self._history:
            self._draw_bars(self._history, values[:, 0])
        self.mark(self._current)

    def _draw_bars(self, history: History, heights: Any) -> None:
        theme, plot, steps = self._workspace.theme, self.plots[0], np.arange(1, len(heights) + 1)
        self._bar_items = [pg.BarGraphItem(x=steps, height=heights, width=0.7, pen=theme.colour("accent"))]
        crowded = len(heights) > 8
        names = [f"{history.shown(step.left)}+{history.shown(step.right)}"[:14] for step in history.steps]
        for step, height in zip(steps, heights, strict=True):
            text = f"{height:,.0f}" if height >= 1 else f"{height:.2g}"
            if crowded and names:
                text = f"{names[step - 1]}  {text}"
            caption = pg.TextItem(
                text, theme.colour("text"), anchor=(0, 0.5) if crowded else (0.5, 1), angle=90 * crowded
            )
            caption.setFont(QApplication.font())
            caption.setPos(step, 0 if crowded and names else height)
            self._bar_items.append(caption)
        for item in self._bar_items:
            plot.addItem(item, ignoreBounds=True)
        if names and not crowded:
            plot.getAxis("bottom").setTicks([list(zip(steps.tolist(), names, strict=True))])
        plot.setRange(xRange=(0.4, len(heights) + 0.6), yRange=(0, heights.max() * 1.45), padding=0)

    def step_at(self, point: QPointF) -> int | None:
        for plot in self.plots:
            if self._history and self.points and plot.vb.sceneBoundingRect().contains(point):
                x = plot.vb.mapSceneToView(point).x()
                return min(max(round(10**x if self._logs()[0] else x), 1), len(self.points))
        return None

    def _hovered(self, point: QPointF) -> None:
        if step := self.step_at(point):
            self.hover.setText(self.describe(step))

    def _clicked(self, event: Any) -> None:
        if step := self.step_at(event.scenePos()):
            self.step_clicked.emit(step)


def _table(history: History) -> list[Sequence[object]]:
    if history.rounds:
        return [
            ("round", "pieces", "log_likelihood", "tokens"),
            *((n, *each[:3]) for n, each in enumerate(history.rounds, 1)),
        ]
    rows = (
        (
            n,
            history.shown(step.left),
            history.shown(step.right),
            step.occurrences,
            step.score,
            step.tokens_left,
            int(step.tie),
        )
        for n, step in enumerate(history.steps, 1)
    )
    return [("step", "left", "right", "count", "score", "tokens", "tie"), *rows]
