"""The application and its main window: menus, toolbar, status bar, help and the crash report."""

__all__: list[str] = []
