from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox


def test_controls_have_names_and_shortcuts_are_unique(app):
    for name in app.window.side.titles:
        app.pane(name)
    for field in app.window.findChildren(QComboBox) + app.window.findChildren(QAbstractSpinBox):
        assert field.accessibleName()
    shown = (each for each in app.window.findChildren(QAbstractButton) if each.isVisible())
    assert all(each.text() or each.accessibleName() or each.toolTip() for each in shown)
    keys = [key.toString() for action in app.window.actions() for key in action.shortcuts()]
    assert sorted(keys) == sorted(set(keys))
