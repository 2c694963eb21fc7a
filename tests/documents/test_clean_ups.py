import pytest

from tessera.documents.clean_ups import CLEAN_UPS
from tessera.documents.manuscript import Manuscript, joined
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


def without_notes(text, file_starts=()):
    return apply_edits(text, CLEAN_UPS["notes"](text, file_starts))


@pytest.mark.parametrize(
    "front_matter",
    [
        "---\ntitle: Salt\ntags:\n  - sea\n- draft\n---\n\n",
        "---\n# private\nstatus: draft\nsynopsis: |\n  She waits.\n\n  He comes.\n...\n",
        "---\npoint of view of this scene: Mara\ndate.created: 2024\nword count (goal): 900\n---\n",
        "---\n시점: 마라\n---\n",
        '+++\ntitle = "Salt"\n[extra]\npov = "Mara"\n+++\n',
        "---\n---\n",
    ],
)
def test_the_front_matter_of_every_file_is_left_out(front_matter):
    folder = joined({name: Manuscript(f"{front_matter}{name} came.") for name in ("Night", "Day")})
    assert without_notes(folder.text, folder.file_starts) == "Night came.\n\nDay came.\n"


@pytest.mark.parametrize(
    "note",
    [
        "%%check tide%%",
        "%%\nlong note\n\nsecond paragraph\n%%",
        "<!-- cut? -->",
        "![map](data:image/png;base64,iVBORw0KGgo=)",
        '![map](data:image/png;base64,iVBORw0KGgo= "The harbour (1851)")',
        "![map [old]](data:image/png;base64,iVBORw0KGgo=)",
        "![](data:application/octet-stream;base64,iVBORw0KGgo=)",
        "![map](<data:image/svg+xml;utf8,%3Csvg transform='scale(2)'/%3E>)",
        '<img alt="map" src="data:image/jpeg;base64,/9j/4AAQ">',
        "<IMG SRC='data:image/jpeg;base64,/9j/4AAQ'/>",
        "![[harbour map.PNG|300]]",
    ],
)
def test_comments_and_pictures_are_left_out(note):
    assert without_notes(f"Night came.{note} She left.") == "Night came. She left."


def test_a_picture_by_reference_is_left_out_with_its_data():
    text = "Night came.![][image1]\n\n[image1]: <data:image/png;base64,iVBORw0KGgo=>\n"
    assert without_notes(text) == "Night came.\n\n"


@pytest.mark.parametrize(
    "text",
    [
        "It was 100%% true.",
        "![The harbour at dawn](pictures/map.png)",
        "Type `%%` and then `%%`.",
        "```\n%% a diagram %%\n<!-- code -->\n```",
        "See [the map](https://example.org/maps/harbour) and ![[Another note]].",
        "Night came.\n\n---\nMonday: rain\n---\n",
    ],
)
def test_what_only_looks_like_a_note_stays(text):
    assert without_notes(text) == text


def test_a_comment_does_not_reach_into_the_next_file():
    folder = joined({"a.md": Manuscript("Night %% came."), "b.md": Manuscript("Day %%private%%came.")})
    assert without_notes(folder.text, folder.file_starts) == "Night %% came.\n\nDay came.\n"
