from PySide6.QtCore import Qt

from tessera.ui.widgets.tables import Cell, RecordModel, number_cell


def test_rows_sort_by_value_or_text_with_the_pinned_first(qapp):
    model = RecordModel(["Name", "Count"], numeric=[1], parent=None)
    counts = {"b": 900, "A": 1000, "C": None, "pinned": 5}
    model.set_rows([(name, [Cell(name), number_cell(count)]) for name, count in counts.items()], {"pinned"})
    model.sort(0)
    assert [key for key, _ in model.rows] == ["pinned", "A", "b", "C"]
    model.sort(1, Qt.SortOrder.DescendingOrder)
    assert [key for key, _ in model.rows] == ["pinned", "A", "b", "C"]
    model.sort(1)
    assert [key for key, _ in model.rows] == ["pinned", "C", "b", "A"]
