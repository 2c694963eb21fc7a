from dataclasses import dataclass, field
from itertools import count

import pytest

from manuscripts import PROSE, paragraphs_of, titles_of
from tessera.documents.reading import read_document
from tessera.documents.reading_options import ReadingOptions
from tessera.errors import TesseraError

RTF_HEAD = r"{\rtf1\ansi\ansicpg1252\cocoartf2638{\fonttbl\f0\fnil\fcharset0 Palatino;}\f0\fs26 "


@dataclass
class Item:
    title: str
    # In RTF. An item without a text has no file.
    text: str | None = None
    children: list["Item"] = field(default_factory=list)
    compiled: bool = True
    comments: str = ""


def folder(title, *children):
    return Item(title, children=list(children))


def write_item(project, item, kind, ids):
    item_id = f"ID-{next(ids)}"
    data = project / "Files" / "Data" / item_id
    data.mkdir(parents=True)
    (data / "notes.rtf").write_text(RTF_HEAD + "private}")
    if item.text is not None:
        (data / "content.rtf").write_text(RTF_HEAD + item.text + "}")
    if item.comments:
        (data / "content.comments").write_text(f"<Comments>{item.comments}</Comments>")
    children = "".join(write_item(project, child, "Text", ids) for child in item.children)
    included = "<IncludeInCompile>Yes</IncludeInCompile>" if item.compiled else ""
    inside = f"<Title>{item.title}</Title><MetaData>{included}</MetaData><Children>{children}</Children>"
    return f'<BinderItem UUID="{item_id}" Type="{kind}">{inside}</BinderItem>'


def write_project(project, *draft):
    """The ids count down, so that the order of the files is not the binder's."""
    ids = count(999, -1)
    roots = {
        "ResearchFolder": folder("Research", Item("Whales", "private")),
        "DraftFolder": folder("Manuscript", *draft),
        "TrashFolder": folder("Trash", Item("Cut", "private")),
    }
    binder = "".join(write_item(project, item, kind, ids) for kind, item in roots.items())
    (project / "Novel.scrivx").write_text(f"<ScrivenerProject><Binder>{binder}</Binder></ScrivenerProject>")
    return project


@pytest.fixture
def read(tmp_path):
    def call(*draft, keep_emphasis=False):
        project = write_project(tmp_path / "Novel.scriv", *draft)
        return read_document(project, ReadingOptions(keep_emphasis=keep_emphasis))

    return call


def chapter(title):
    return folder(title, Item("Scene", PROSE), Item("Scene", PROSE))


def test_only_the_draft_is_read_in_the_binders_order(read):
    manuscript = read(
        folder("Quay", Item("Dawn", "a"), Item("Old", "private", compiled=False), Item("Noon", "b")),
        Item("Mud", "c"),
        Item("Plan", compiled=False),
    )
    assert paragraphs_of(manuscript) == ["# Quay", "a", "* * *", "b", "# Mud", "c"]
    assert manuscript.remarks.left_out == [
        "research, notes and trash",
        "the titles that scenes have in the binder",
        "texts that are not included in Compile",
    ]


@pytest.mark.parametrize(
    ("draft", "parts"),
    [
        pytest.param([chapter("Quay"), chapter("Mud")], [], id="folders of scenes"),
        pytest.param([Item("Quay", PROSE), Item("Mud", PROSE)], [], id="texts"),
        pytest.param([folder("My Novel", chapter("Quay"), chapter("Mud"))], [], id="one folder round all"),
        pytest.param(
            [folder("Land", chapter("Quay")), folder("Sea", chapter("Mud"))], ["Land", "Sea"], id="parts"
        ),
        pytest.param(
            [folder("Part One", Item("Quay", PROSE), Item("Mud", PROSE))], ["Part One"], id="one part"
        ),
        pytest.param([Item("Dedication", "To N."), chapter("Quay"), chapter("Mud")], [], id="dedication"),
        pytest.param(
            [
                folder("Front Matter", Item("Title Page", "Tides"), Item("Copyright", "Mine")),
                chapter("Quay"),
                chapter("Mud"),
            ],
            [],
            id="front matter",
        ),
        pytest.param(
            [Item("Whole book", rf"{{\fs40 Quay\par}}{PROSE}\par{{\fs40 Mud\par}}{PROSE}")], [], id="one text"
        ),
    ],
)
def test_the_binder_gives_parts_and_chapters(read, draft, parts):
    manuscript = read(*draft)
    assert titles_of(manuscript) == ["Quay", "Mud"]
    assert titles_of(manuscript, "part") == parts


def test_a_short_story_is_one_chapter(read):
    assert titles_of(read(Item("Quay", PROSE))) == ["Quay"]


def test_lines_that_stand_out_do_not_add_chapters(read):
    diary = "".join(rf"{{\b\fs36 {day}\par}}{PROSE}\par " for day in ("Monday", "Friday"))
    assert titles_of(read(Item("Quay", diary), Item("Mud", diary))) == ["Quay", "Mud"]


def test_a_title_that_the_text_has_too_comes_once(read):
    manuscript = read(Item("Quay", r"\b QUAY\b0\par a"), folder("Mud", Item("Scene", r"Mud\par b")))
    assert paragraphs_of(manuscript) == ["# QUAY", "a", "# Mud", "b"]


def test_a_label_in_the_text_does_not_start_another_chapter(read):
    manuscript = read(
        Item("Quay", rf"Chapter One\par {PROSE}"), Item("Draft", rf"Chapter Two: Mud\par {PROSE}")
    )
    assert titles_of(manuscript) == ["Chapter One: Quay", "Chapter Two: Mud"]
    assert "the binder's titles for chapters that have their own" in manuscript.remarks.left_out


@pytest.mark.parametrize(
    ("marked", "text", "left_out"),
    [
        ("<$Scr_H::1><$Scr_Ps::0>b<!$Scr_H::1><!$Scr_Ps::0>", "a b z", None),
        ("<$ScrKeepWithNext>b", "a b z", None),
        (r"\i<$Scr_Cs::2>b <!$Scr_Cs::2>\i0 c", "a *b* c z", None),
        (r"\{\\Scrv_ps=b\\end_Scrv_ps\}", "a b z", None),
        (r"\{$SCRImageLink[w:441;h:653]=/boat.png\}", "a  z", "pictures"),
        (r"\{\\Scrv_annot \\color=\{\\R=1\} \\text=Cut?\\end_Scrv_annot\}", "a  z", "comments"),
        (r"b\{\\Scrv_annot \\text=Cut?\par Yes.\\end_Scrv_annot\}c", "a b\n\nc z", "comments"),
    ],
)
def test_scriveners_own_marks_are_not_text(read, marked, text, left_out):
    manuscript = read(Item("Quay", f"a {marked} z"), keep_emphasis=True)
    assert manuscript.text == f"# Quay\n\n{text}"
    assert manuscript.remarks.left_out[1:] == ([left_out] if left_out else [])


def test_both_kinds_of_footnote_count_in_order_and_comments_stay_out(read):
    def link(comment_id, words):
        return rf'{{\field{{\*\fldinst{{HYPERLINK "scrivcmt://{comment_id}"}}}}{{\fldrslt {words}}}}}'

    def inline(words):
        return rf"\{{\\Scrv_fn={words}\\end_Scrv_fn\}}"

    comments = (
        f'<Comment ID="F" Footnote="Yes"><![CDATA[{RTF_HEAD}Two.}}]]></Comment>'
        f'<Comment ID="C"><![CDATA[{RTF_HEAD}private}}]]></Comment>'
    )
    first = Item("Quay", f"a{inline('One.')} {link('F', 'b')} {link('C', 'c')}", comments=comments)
    manuscript = read(first, Item("Mud", f"d{inline('Three.')}"))
    assert paragraphs_of(manuscript) == [
        "# Quay",
        "a[1] b[2] c",
        "[1] One.",
        "[2] Two.",
        "# Mud",
        "d[3]",
        "[3] Three.",
    ]
    assert "comments" in manuscript.remarks.left_out


@pytest.mark.parametrize("name", ["Novel.scriv", "Novel.SCRIV", "Copy of the novel"])
def test_a_project_opens_by_its_folder_by_its_binder_and_inside_another_folder(tmp_path, name):
    project = write_project(tmp_path / "books" / name, Item("Quay", "a"))
    for path in (project, project / "Novel.scrivx", project.parent):
        assert read_document(path).text.strip() == "# Quay\n\na"


def test_a_project_of_scrivener_2(tmp_path):
    project = write_project(tmp_path / "Novel.scriv", Item("Quay"))
    binder = project / "Novel.scrivx"
    binder.write_text(binder.read_text().replace('UUID="ID-', 'ID="'))
    (project / "Files" / "Docs").mkdir()
    (project / "Files" / "Docs" / "996.rtf").write_text(RTF_HEAD + "a}")
    assert read_document(project).text == "# Quay\n\na"


@pytest.mark.parametrize(
    ("binder", "cause"),
    [("<ScrivenerProject><Binder/></ScrivenerProject>", "without a draft"), ("<ScrivenerProj", "cut short")],
)
def test_a_broken_binder_is_refused(tmp_path, binder, cause):
    (tmp_path / "Novel.scrivx").write_text(binder)
    with pytest.raises(TesseraError, match=cause):
        read_document(tmp_path)
