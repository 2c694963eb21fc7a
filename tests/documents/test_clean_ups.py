import pytest

from tessera.documents.clean_ups import CLEAN_UPS
from tessera.indexing.positions import apply_edits

WRAPPED = (
    "Call me Ishmael. Some years ago, never mind how long precisely, having\nlittle or no money in my purse."
)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "wraps",
            f"{WRAPPED}\n\n- a\n- b\nRoses are red\nViolets too",
            WRAPPED.replace("\n", " ") + "\n\n- a\n- b\nRoses are red\nViolets too",
        ),
        ("spaces", "a  b \n  c\n\n \n\nd\n```\ne  f\n```", "a b\n  c\n\nd\n```\ne  f\n```"),
        ("invisible", "a\u200bb\xad 👩\u200d🔬", "ab 👩\u200d🔬"),
        (
            "notes",
            "---\nMonday: rain.\n\nShe left.\n---\n<!-- a\nb <!-- c -->",
            "---\nMonday: rain.\n\nShe left.\n---\n<!-- a\nb ",
        ),
        ("ligatures", "o\ufb03ce", "office"),
        ("notes", "---\ntitle: x\n---\n\na<!-- b -->\n<!-- c -->\nd <!-- open", "a\nd <!-- open"),
    ],
)
def test_clean_ups(name, before, after):
    assert apply_edits(before, CLEAN_UPS[name](before)) == after
