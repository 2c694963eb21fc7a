"""The switch that turns the sliding of tiles on and off, everywhere at once."""

from PySide6.QtWidgets import QCheckBox

from tessera.language import tr
from tessera.ui.widgets.theme import Theme


def motion_switch(theme: Theme) -> QCheckBox:
    switch = QCheckBox(tr("Motion"))
    switch.setToolTip(tr("Tiles slide together when they merge."))
    switch.setChecked(theme.motion)
    switch.toggled.connect(theme.set_motion)
    theme.motion_changed.connect(switch.setChecked)
    return switch
