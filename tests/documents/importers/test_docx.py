import pytest

from manuscripts import PROSE, WORD_NAMESPACES, paragraph, paragraphs_of, read_as, run, titles_of, word_file
from tessera.selfcheck.specimens import archive

TITLES = ["The Quay", "Low Water", "The Letter"]
PAGE_BREAK = '<w:r><w:br w:type="page"/></w:r>'
CENTRED = '<w:jc w:val="center"/>'
LINE_BELOW = '<w:pBdr><w:bottom w:val="single" w:sz="6"/></w:pBdr>'
DELETED_END = '<w:rPr><w:del w:id="1"/></w:rPr>'


def read(body, keep_emphasis=False, **parts):
    return read_as("a.docx", word_file(body, **parts), keep_emphasis=keep_emphasis)


def book(write_title, titles=TITLES):
    return "".join(write_title(title) + paragraph(PROSE) * 2 for title in titles)


def style(style_id, name, based_on=None, properties="", look=""):
    parent = f'<w:basedOn w:val="{based_on}"/>' if based_on else ""
    inside = f'<w:name w:val="{name}"/>{parent}<w:pPr>{properties}</w:pPr><w:rPr>{look}</w:rPr>'
    return f'<w:style w:styleId="{style_id}">{inside}</w:style>'


def field_step(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


def field_start(instruction):
    return f'{field_step("begin")}<w:r><w:instrText xml:space="preserve"> {instruction} </w:instrText></w:r>'


def field(instruction, result=None):
    shown = "" if result is None else field_step("separate") + run(result)
    return field_start(instruction) + shown + field_step("end")


def level(depth, number_format, pattern, more=""):
    inside = f'<w:start w:val="1"/><w:numFmt w:val="{number_format}"/>{more}<w:lvlText w:val="{pattern}"/>'
    return f'<w:lvl w:ilvl="{depth}">{inside}</w:lvl>'


def numbering(*levels):
    """List 1 has these levels. List 2 has them too, and starts the count again."""
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    return (
        f'<w:abstractNum w:abstractNumId="0">{"".join(levels)}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        f'<w:num w:numId="2"><w:abstractNumId w:val="0"/>{restart}</w:num>'
    )


def in_list(depth=0, list_id=1):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'


def reference(note_id, kind="footnote"):
    return f'<w:r><w:{kind}Reference w:id="{note_id}"/></w:r>'


def note(note_id, text, kind="footnote"):
    content = paragraph(f"<w:r><w:{kind}Ref/></w:r>{run(f' {text}')}")
    return f'<w:{kind} w:id="{note_id}">{content}</w:{kind}>'


def row(*cells):
    return "<w:tbl><w:tr>" + "".join(f"<w:tc><w:tcPr/>{cell}</w:tc>" for cell in cells) + "</w:tr></w:tbl>"


HEADING = style("Heading1", "heading 1", properties='<w:outlineLvl w:val="0"/>')


@pytest.mark.parametrize(
    ("style_id", "styles"),
    [
        pytest.param("Heading1", "", id="no styles part"),
        pytest.param("berschrift1", style("berschrift1", "heading 1"), id="German id"),
        pytest.param("1", style("1", "heading 1"), id="Japanese id"),
        pytest.param("Titre1", style("Titre1", "Titre 1"), id="French name"),
        pytest.param("H", style("H", "heading 1,h1,Kapitel"), id="short names"),
        pytest.param("Mine", HEADING + style("Mine", "Mine", "Heading1"), id="based on a heading"),
        pytest.param("B", HEADING + style("A", "A", "Heading1") + style("B", "B", "A"), id="at two removes"),
        pytest.param(
            "Mine", style("Mine", "Mine", properties='<w:outlineLvl w:val="0"/>'), id="outline level"
        ),
        pytest.param("Mine", style("Mine", "Chapter Title"), id="says so"),
        pytest.param("Title", style("Title", "Title"), id="Title again and again"),
    ],
)
def test_a_style_marks_chapters(style_id, styles):
    assert titles_of(read(book(lambda title: paragraph(title, style=style_id)), styles=styles)) == TITLES


@pytest.mark.parametrize(
    "styles",
    [
        style("Mine", "Mine", "Heading1", '<w:outlineLvl w:val="9"/>'),
        style("Mine", "TOC Heading", "Heading1"),
        style("Mine", "Subtitle", "Heading1"),
        style("Mine", "Mine", "Mine"),
    ],
    ids=["body level", "contents", "subtitle", "based on itself"],
)
def test_a_style_that_is_no_heading(styles):
    assert read(paragraph("Words", style="Mine"), styles=HEADING + styles).text == "Words"


@pytest.mark.parametrize("keep_emphasis", [False, True])
@pytest.mark.parametrize(
    "write_title",
    [
        pytest.param(lambda title: paragraph(title, '<w:outlineLvl w:val="0"/>'), id="outline level"),
        pytest.param(lambda title: paragraph(run(title, '<w:sz w:val="36"/>')), id="large"),
        pytest.param(lambda title: paragraph(run(title, "<w:b/>"), CENTRED), id="bold and centred"),
        pytest.param(
            lambda title: paragraph(PAGE_BREAK) + paragraph(title, CENTRED), id="after a page break"
        ),
        pytest.param(lambda title: paragraph(PAGE_BREAK + run(title, "<w:b/>")), id="with its page break"),
        pytest.param(lambda title: paragraph(title, f"<w:pageBreakBefore/>{CENTRED}"), id="breaks the page"),
        pytest.param(lambda title: row(paragraph(run(title, '<w:sz w:val="36"/>'))), id="in a box"),
    ],
)
def test_titles_without_a_style(write_title, keep_emphasis):
    assert titles_of(read(book(write_title), keep_emphasis)) == TITLES


@pytest.mark.parametrize(("begins", "expected"), [("nextPage", TITLES), ("continuous", [])])
def test_a_section_says_at_its_end_whether_it_began_a_page(begins, expected):
    section_end = f'<w:sectPr><w:type w:val="{begins}"/></w:sectPr>'
    body = paragraph(PROSE, "<w:sectPr/>")
    for title in TITLES:
        body += paragraph(title, CENTRED) + paragraph(PROSE, section_end)
    headings = [text for text in paragraphs_of(read(body)) if text.startswith("#")]
    assert headings == [f"# {title}" for title in expected]


CONTENTS_LINES = [paragraph(run(f"Chapter {number}", "<w:b/>")) for number in (1, 2, 3)]


@pytest.mark.parametrize(
    "contents",
    [
        pytest.param(
            "".join(paragraph(f"Chapter {number}", style="TOC1") for number in (1, 2, 3)), id="style"
        ),
        pytest.param(
            paragraph(field_start(r"TOC \o \h") + field_step("separate"))
            + "".join(CONTENTS_LINES)
            + paragraph(field_step("end")),
            id="field",
        ),
        pytest.param(
            '<w:sdt><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj>'
            f"</w:sdtPr><w:sdtContent>{''.join(CONTENTS_LINES)}</w:sdtContent></w:sdt>",
            id="content control",
        ),
    ],
)
def test_contents_are_read_but_are_not_chapters(contents):
    titles = ["Chapter 1", "Chapter 2", "Chapter 3"]
    manuscript = read(contents + book(lambda title: paragraph(run(title, "<w:b/>")), titles))
    assert paragraphs_of(manuscript)[:4] == [*titles, "# Chapter 1"]
    assert titles_of(manuscript) == titles


@pytest.mark.parametrize(
    ("number_format", "pattern", "labels"),
    [
        ("decimal", "Chapter %1", ["Chapter 1", "Chapter 2"]),
        ("upperRoman", "%1.", ["I.", "II."]),
        ("cardinalText", "Chapter %1", ["Chapter One", "Chapter Two"]),
        ("ordinalText", "%1 Chapter", ["First Chapter", "Second Chapter"]),
        ("chineseCountingThousand", "第%1章", ["第一章", "第二章"]),
    ],
)
def test_chapters_that_have_only_an_automatic_number(number_format, pattern, labels):
    manuscript = read(
        book(lambda _: paragraph("", style="Heading1"), labels),
        styles=style("Heading1", "heading 1", properties=in_list()),
        numbering=numbering(level(0, number_format, pattern)),
    )
    assert titles_of(manuscript) == labels


@pytest.mark.parametrize(
    ("inner_level", "labels"),
    [
        pytest.param(level(1, "lowerLetter", "%2)"), ["I", "a)", "b)", "II", "a)"], id="starts again"),
        pytest.param(level(1, "decimal", "%1.%2"), ["I", "I.1", "I.2", "II", "II.1"], id="shows its parent"),
        pytest.param(
            level(1, "decimal", "%1.%2", "<w:isLgl/>"), ["I", "1.1", "1.2", "II", "2.1"], id="legal"
        ),
        pytest.param(
            level(1, "decimal", "%2", '<w:lvlRestart w:val="0"/>'), ["I", "1", "2", "II", "3"], id="counts on"
        ),
        pytest.param(level(1, "bullet", "\uf0b7"), ["I", "•", "•", "II", "•"], id="bullets"),
    ],
)
def test_the_levels_of_a_list(inner_level, labels):
    body = "".join(paragraph("item", in_list(depth)) for depth in (0, 1, 1, 0, 1))
    manuscript = read(body, numbering=numbering(level(0, "upperRoman", "%1"), inner_level))
    assert paragraphs_of(manuscript) == [f"{label} item" for label in labels]


def test_a_list_can_start_again_and_its_items_are_not_chapters():
    body = "".join(paragraph("Rope", in_list(list_id=number)) + paragraph(PROSE) for number in (1, 1, 2, 2))
    manuscript = read(body, numbering=numbering(level(0, "decimal", "%1.")))
    assert paragraphs_of(manuscript)[::2] == ["1. Rope", "2. Rope", "1. Rope", "2. Rope"]
    assert titles_of(manuscript) == []


def test_a_page_break_does_not_part_a_title_from_its_number_or_give_it_two():
    body = paragraph(PAGE_BREAK + run("Quay") + PAGE_BREAK, in_list()) + paragraph("Mud", in_list())
    assert paragraphs_of(read(body, numbering=numbering(level(0, "decimal", "%1.")))) == ["1. Quay", "2. Mud"]


@pytest.mark.parametrize(("depth", "is_named"), [(0, False), (1, True)])
def test_an_unknown_kind_of_number_is_named_only_if_it_is_used(depth, is_named):
    levels = numbering(level(0, "decimal", "%1"), level(1, "aiueoFullWidth", "%2"))
    manuscript = read(paragraph("item", in_list(depth)), numbering=levels)
    assert manuscript.text == "1 item"
    assert bool(manuscript.remarks.left_out) == is_named


def test_a_german_book_gets_no_english_numbers():
    german = (
        '<w:docDefaults><w:rPrDefault><w:rPr><w:lang w:val="de-DE"/></w:rPr></w:rPrDefault></w:docDefaults>'
    )
    levels = numbering(level(0, "cardinalText", "Kapitel %1"))
    manuscript = read(paragraph("Ebbe", in_list()), styles=german, numbering=levels)
    assert manuscript.text == "Kapitel 1 Ebbe"
    assert "given in digits" in manuscript.remarks.left_out[0]


BOX = f"<w:txbxContent>{paragraph('Box')}</w:txbxContent>"
NEW_BOX = f"<w:drawing><wp:anchor><wps:wsp><wps:txbx>{BOX}</wps:txbx></wps:wsp></wp:anchor></w:drawing>"
OLD_BOX = f"<w:pict><v:shape><v:textbox>{BOX}</v:textbox></v:shape></w:pict>"
BOTH_BOXES = (
    f'<mc:AlternateContent><mc:Choice Requires="wps">{NEW_BOX}</mc:Choice>'
    f"<mc:Fallback>{OLD_BOX}</mc:Fallback></mc:AlternateContent>"
)
RUBY = f"<w:ruby><w:rubyPr/><w:rt>{run('とうだい')}</w:rt><w:rubyBase>{run('灯台')}</w:rubyBase></w:ruby>"
READINGS = "readings above words (ruby)"
# What stands between "a " and " z", what the paragraph then says, and what is named as left out.
INSIDE_A_PARAGRAPH = {
    "simple field": (f'<w:fldSimple w:instr="REF name">{run("Ahab")}</w:fldSimple>', "a Ahab z", None),
    "field": (field("REF name", "Ahab"), "a Ahab z", None),
    "field in an instruction": (
        field_start("IF") + field("REF x", "1") + field_step("separate") + run("yes") + field_step("end"),
        "a yes z",
        None,
    ),
    "index entry": (field('XE "whales"'), "a  z", None),
    "button": (field("MACROBUTTON NoMacro Your name"), "a Your name z", None),
    "number without a result": (field("AUTONUM"), "a  z", "automatic numbers that the file does not store"),
    "ruby": (f"<w:r>{RUBY}</w:r>", "a 灯台 z", READINGS),
    "ruby as a field": (field(r"EQ \* jc2 \* hps10 \o\ad(\s\up 9(とうだい),灯台)"), "a 灯台 z", READINGS),
    "link": (f"<w:hyperlink>{run('here')}</w:hyperlink>", "a here z", None),
    "direction": (f'<w:dir w:val="rtl">{run("שלום")}</w:dir>', "a שלום z", None),
    "content control": (f"<w:sdt><w:sdtPr/><w:sdtContent>{run('b')}</w:sdtContent></w:sdt>", "a b z", None),
    "line breaks": ("<w:r><w:t>b</w:t><w:br/><w:t>c</w:t><w:cr/><w:t>d</w:t></w:r>", "a b\nc\nd z", None),
    "page break": (run("b") + PAGE_BREAK + run("c"), "a b\n\nc z", None),
    "hyphens": ("<w:r><w:noBreakHyphen/><w:softHyphen/><w:tab/></w:r>", "a \u2011\t z", None),
    "new text box": (f"<w:r>{NEW_BOX}</w:r>", "a  z\n\nBox", None),
    "old text box": (f"<w:r>{OLD_BOX}</w:r>", "a  z\n\nBox", None),
    "text box stored twice": (f"<w:r>{BOTH_BOXES}</w:r>", "a  z\n\nBox", None),
    "WordArt": ('<w:r><w:pict><v:textpath string="Art"/></w:pict></w:r>', "a  z\n\nArt", None),
    "hidden": (run("secret", "<w:vanish/>"), "a  z", "hidden text"),
    "hidden by a style": (run("secret", '<w:rStyle w:val="Private"/>'), "a  z", "hidden text"),
    "shown again": (run("b", '<w:rStyle w:val="Private"/><w:vanish w:val="0"/>'), "a b z", None),
    "hidden text box": (f"<w:r><w:rPr><w:vanish/></w:rPr>{OLD_BOX}</w:r>", "a  z", "hidden text"),
    "inserted": (f"<w:ins>{run('new')}</w:ins>", "a new z", None),
    "deleted": ("<w:del><w:r><w:delText>old</w:delText></w:r></w:del>", "a  z", "deleted text"),
    "moved": (f"<w:moveFrom>{run('b')}</w:moveFrom><w:moveTo>{run('b')}</w:moveTo>", "a b z", None),
    "once hidden": (run("b", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>"), "a b z", None),
    "comment": ('<w:r><w:commentReference w:id="0"/></w:r>', "a  z", "comments"),
    "picture": ("<w:r><w:drawing><a:blip/></w:drawing></w:r>", "a  z", "pictures"),
    "equation": ("<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>", "a  z", "equations"),
    "symbol": ('<w:r><w:sym w:font="Wingdings" w:char="F04A"/></w:r>', "a  z", "signs from symbol fonts"),
}


@pytest.mark.parametrize(("runs", "text", "left_out"), INSIDE_A_PARAGRAPH.values(), ids=INSIDE_A_PARAGRAPH)
def test_every_word_comes_out_once_or_is_named(runs, text, left_out):
    styles = style("Private", "Private", look="<w:vanish/>")
    manuscript = read(paragraph(run("a ") + runs + run(" z")), styles=styles)
    assert manuscript.text == text
    assert manuscript.remarks.left_out == ([left_out] if left_out else [])


@pytest.mark.parametrize("properties", ['<w:framePr w:dropCap="drop" w:lines="3"/>', DELETED_END])
def test_a_drop_cap_or_a_deleted_paragraph_end_joins_two_paragraphs(properties):
    assert read(paragraph("C", properties) + paragraph("all me.")).text == "Call me."


def test_a_deleted_item_takes_no_number():
    deleted = paragraph("<w:del><w:r><w:delText>old</w:delText></w:r></w:del>", in_list() + DELETED_END)
    body = paragraph("a", in_list()) + deleted + paragraph("b", in_list())
    assert paragraphs_of(read(body, numbering=numbering(level(0, "decimal", "%1.")))) == ["1. a", "2. b"]


@pytest.mark.parametrize(
    "first_scene",
    [
        pytest.param(paragraph("a", LINE_BELOW), id="line under the text"),
        pytest.param(paragraph("a") + paragraph("", LINE_BELOW), id="line under nothing"),
        pytest.param(paragraph("a", LINE_BELOW) + paragraph("", LINE_BELOW), id="one line for two"),
        pytest.param(
            paragraph("a") + paragraph('<w:r><w:pict><v:rect o:hr="t"/></w:pict></w:r>'), id="drawn"
        ),
        pytest.param(paragraph("a") + paragraph('<w:r><w:sym w:char="F097"/></w:r>'), id="ornament"),
        pytest.param(
            paragraph("a") + paragraph('<w:r><w:drawing><wp:extent cx="5943600" cy="0"/></w:drawing></w:r>'),
            id="shape",
        ),
        pytest.param(paragraph("a") + paragraph("", style="SceneBreak"), id="style"),
    ],
)
def test_a_rule_is_a_scene_break(first_scene):
    assert paragraphs_of(read(first_scene + paragraph("b"))) == ["a", "* * *", "b"]


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(
            paragraph("a", '<w:pBdr><w:top w:val="nil"/><w:bottom w:val="nil"/></w:pBdr>'), id="none"
        ),
        pytest.param(
            paragraph("a", '<w:pBdr><w:top w:val="single"/><w:bottom w:val="single"/></w:pBdr>'), id="box"
        ),
        pytest.param(paragraph(run("a", "<w:b/>"), LINE_BELOW), id="under a title"),
        pytest.param(row(paragraph("a", LINE_BELOW)), id="in a table"),
    ],
)
def test_other_borders_are_not(body):
    assert paragraphs_of(read(body + paragraph("b"))) == ["a", "b"]


def test_notes_are_numbered_as_they_come_and_follow_their_paragraph():
    body = paragraph(run("a") + reference(7) + reference(1, "endnote")) + paragraph(run("b") + reference(2))
    manuscript = read(body, footnotes=note(2, "Two.") + note(7, "One."), endnotes=note(1, "End.", "endnote"))
    assert paragraphs_of(manuscript) == ["a[1][i]", "[1] One.", "[i] End.", "b[2]", "[2] Two."]


@pytest.mark.parametrize(
    ("rules", "marks"),
    [
        ('<w:numRestart w:val="eachSect"/>', ["[1]", "[1]"]),
        ('<w:numStart w:val="14"/>', ["[14]", "[15]"]),
        ('<w:numFmt w:val="chicago"/>', ["[*]", "[†]"]),
    ],
)
def test_a_section_says_how_its_notes_count(rules, marks):
    section_end = f"<w:sectPr><w:footnotePr>{rules}</w:footnotePr></w:sectPr>"
    body = paragraph(reference(1), section_end) + paragraph(reference(2)) + section_end
    assert paragraphs_of(read(body, footnotes=note(1, "a") + note(2, "b")))[::2] == marks


@pytest.mark.parametrize(("stored", "mark"), [("<w:t>†</w:t>", "†"), ("", "*")])
def test_a_note_with_its_own_mark(stored, mark):
    own = f'<w:r><w:footnoteReference w:customMarkFollows="1" w:id="1"/>{stored}</w:r>'
    body = paragraph(run("a") + own) + paragraph("b")
    manuscript = read(body, footnotes=note(1, f"{mark} Note."))
    assert paragraphs_of(manuscript) == [f"a[{mark}]", f"[{mark}] Note.", "b"]


def test_a_row_is_a_line_unless_the_table_lays_out_a_page():
    assert read(row(paragraph("a"), paragraph(""), row(paragraph("b"), paragraph("c")))).text == "a\t\tb\tc"
    assert titles_of(read(row(book(lambda title: paragraph(title, style="Heading1"))))) == TITLES


@pytest.mark.parametrize(
    ("runs", "marked"),
    [
        (run("a ") + run("very ", "<w:i/>") + run("big ", "<w:i/>") + run("fish"), "a *very big* fish"),
        (run("un") + run("done", "<w:b/>"), "un**done**"),
        (run("both", "<w:b/><w:i/>") + run(" no", '<w:i w:val="0"/>'), "***both*** no"),
        (run("Pequod", '<w:rStyle w:val="Emphasis"/>') + run(",", "<w:b/>"), "*Pequod*,"),
    ],
)
def test_emphasis_is_marked_only_on_request(runs, marked):
    styles = style("Emphasis", "Emphasis", look="<w:i/>")
    assert read(paragraph(runs), keep_emphasis=True, styles=styles).text == marked
    assert read(paragraph(runs), styles=styles).text == marked.replace("*", "")


@pytest.mark.parametrize(("header", "left_out"), [("Melville", ["page headers and footers"]), ("", [])])
def test_a_header_is_named_if_it_says_anything(header, left_out):
    manuscript = read(paragraph("a"), header1=paragraph(run(header)))
    assert manuscript.text == "a"
    assert manuscript.remarks.left_out == left_out


def test_parts_are_found_whatever_they_are_called():
    def relationships(**targets):
        lines = (f'<Relationship Type="http://x/{kind}" Target="{name}"/>' for kind, name in targets.items())
        return f"<Relationships>{''.join(lines)}</Relationships>"

    def part(content):
        return f"<w:part {WORD_NAMESPACES}>{content}</w:part>"

    parts = {
        "_rels/.rels": relationships(officeDocument="/word/document2.xml"),
        "word/_rels/document2.xml.rels": relationships(styles="/word/styles2.xml", footnotes="notes.xml"),
        "word/document2.xml": part(paragraph("Quay", style="Mine") + paragraph(reference(1))),
        "word/styles2.xml": part(style("Mine", "heading 1")),
        "word/notes.xml": part(note(1, "Note.")),
    }
    assert paragraphs_of(read_as("a.docx", archive(parts))) == ["# Quay", "[1]", "[1] Note."]
