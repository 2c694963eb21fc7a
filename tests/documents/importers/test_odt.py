import pytest

from manuscripts import PROSE, open_document, paragraphs_of, read_as, titles_of
from tessera.errors import TesseraError

TITLES = ["The Quay", "Low Water", "The Letter"]


def read(body, styles="", keep_emphasis=False, pages=""):
    return read_as("a.odt", open_document(body, styles, pages), keep_emphasis=keep_emphasis)


def paragraph(content, style_name="Standard"):
    return f'<text:p text:style-name="{style_name}">{content}</text:p>'


def heading(content, level=1, more=""):
    return f'<text:h text:outline-level="{level}" {more}>{content}</text:h>'


def span(content, style_name):
    return f'<text:span text:style-name="{style_name}">{content}</text:span>'


def style(name, more="", layout="", look="", family="paragraph"):
    inside = f"<style:paragraph-properties {layout}/><style:text-properties {look}/>"
    return f'<style:style style:name="{name}" style:family="{family}" {more}>{inside}</style:style>'


def book(write_title, titles=TITLES):
    return "".join(write_title(title) + paragraph(PROSE) * 2 for title in titles)


def listed(*items, more=""):
    inside = "".join(f"<text:list-item>{item}</text:list-item>" for item in items)
    return f'<text:list text:style-name="L" {more}>{inside}</text:list>'


def outline_style(level):
    inside = f'<text:outline-level-style text:level="1" {level}/>'
    return f'<text:outline-style style:name="Outline">{inside}</text:outline-style>'


def note(citation, content):
    inside = f"<text:note-citation>{citation}</text:note-citation><text:note-body>{content}</text:note-body>"
    return f"<text:note>{inside}</text:note>"


SPAN_STYLES = (
    style("Hidden", look='text:display="none"', family="text")
    + style("Shown", look='text:display="true"', family="text")
    + style("Italic", look='fo:font-style="italic"', family="text")
    + style("Bold", look='fo:font-weight="700"', family="text")
)
LIST_STYLE = (
    '<text:list-style style:name="L">'
    '<text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>'
    '<text:list-level-style-bullet text:level="2" text:bullet-char="◦"/></text:list-style>'
)


@pytest.mark.parametrize(
    "styles",
    [
        pytest.param(style("P1", 'style:default-outline-level="1"'), id="outline level"),
        pytest.param(
            style("Heading_20_1") + style("P1", 'style:parent-style-name="Heading_20_1"'), id="based"
        ),
        pytest.param(style("P1", 'style:display-name="Chapter Title"'), id="says so"),
        pytest.param(style("P1", look='fo:font-size="150%"'), id="large"),
        pytest.param(
            style("P1", layout='fo:text-align="center"', look='fo:font-weight="bold"'), id="centred"
        ),
        pytest.param(style("P1", layout='fo:break-before="page" fo:text-align="center"'), id="new page"),
    ],
)
def test_a_style_or_a_look_marks_chapters(styles):
    assert titles_of(read(book(lambda title: paragraph(title, "P1")), styles)) == TITLES


def test_parts_and_chapters_go_by_their_levels():
    manuscript = read(heading("Part One") + book(lambda title: heading(title, level=2)))
    assert titles_of(manuscript, "part") == ["Part One"]
    assert titles_of(manuscript) == TITLES


@pytest.mark.parametrize(
    ("level", "labels"),
    [
        ('style:num-prefix="Chapter " style:num-format="1"', ["Chapter 1", "Chapter 2"]),
        ('style:num-format="01, 02, 03, ..."', ["01", "02"]),
        ('style:num-format="I" style:num-suffix="." text:start-value="4"', ["IV.", "V."]),
        ('style:num-format="One" style:num-list-format="Day %1%"', ["Day One", "Day Two"]),
    ],
)
def test_automatic_chapter_numbers(level, labels):
    body = heading("Prologue", more='text:is-list-header="true"') + heading("Quay") + heading("Mud")
    expected = ["# Prologue", f"# {labels[0]} Quay", f"# {labels[1]} Mud"]
    assert paragraphs_of(read(body, outline_style(level))) == expected


def test_headings_count_on_whether_or_not_they_are_in_a_list():
    in_list = listed(heading("Mud")).replace('"L"', '"Outline"')
    manuscript = read(heading("Quay") + in_list + heading("Sea"), outline_style('style:num-format="1"'))
    assert paragraphs_of(manuscript) == ["# 1 Quay", "# 2 Mud", "# 3 Sea"]


@pytest.mark.parametrize(
    ("more", "last"),
    [("", "1. e"), ('text:continue-numbering="true"', "3. e"), ('text:continue-list="first"', "3. e")],
)
def test_lists(more, last):
    first = listed(
        paragraph("a") + paragraph("b"), paragraph("c") + listed(paragraph("d")), more='xml:id="first"'
    )
    manuscript = read(first + listed(paragraph("e"), more=more), LIST_STYLE)
    assert paragraphs_of(manuscript) == ["1. a", "b", "2. c", "• d", last]


def test_contents_are_read_but_are_not_chapters():
    titles = ["Chapter 1", "Chapter 2"]
    contents = (
        "<text:table-of-content><text:table-of-content-source>template</text:table-of-content-source>"
        f"<text:index-body>{''.join(map(heading, titles))}</text:index-body></text:table-of-content>"
    )
    manuscript = read(contents + book(paragraph, titles))
    assert paragraphs_of(manuscript)[:3] == [*titles, "Chapter 1"]
    assert titles_of(manuscript) == titles


RUBY = "<text:ruby><text:ruby-base>灯台</text:ruby-base><text:ruby-text>とうだい</text:ruby-text></text:ruby>"
# What stands between "a " and " z", what the paragraph then says, and what is named as left out.
INSIDE_A_PARAGRAPH = {
    "field": ("<text:variable-get>Ahab</text:variable-get>", "a Ahab z", None),
    "link": ("<text:a>here</text:a>", "a here z", None),
    "spacing": ('b<text:s text:c="2"/>c<text:tab/>d<text:line-break/>e\n   f', "a b  c\td\ne f z", None),
    "soft hyphen": ("wa\xadter", "a water z", None),
    "page break in a word": ("wa<text:soft-page-break/>ter", "a water z", None),
    "ruby": (RUBY, "a 灯台 z", "readings above words (ruby)"),
    "text box": (
        f"<draw:frame><draw:text-box>{paragraph('Box')}</draw:text-box></draw:frame>",
        "a  z\n\nBox",
        None,
    ),
    "shape": (f"<draw:custom-shape>{paragraph('Sign')}</draw:custom-shape>", "a  z\n\nSign", None),
    "picture": ("<draw:frame><draw:image/><svg:desc>A boat</svg:desc></draw:frame>", "a  z", "pictures"),
    "note": (note("iv", paragraph("One.") + paragraph("Two.")), "a [iv] z\n\n[iv] One.\n\nTwo.", None),
    "comment": (f"<office:annotation>{paragraph('Cut?')}</office:annotation>", "a  z", "comments"),
    "hidden": (span("secret", "Hidden"), "a  z", "hidden text"),
    "hidden note": (span(note("1", paragraph("secret")), "Hidden"), "a  z", "hidden text"),
    "field that hides": (
        '<text:hidden-text text:is-hidden="true">b</text:hidden-text>',
        "a  z",
        "hidden text",
    ),
    "field that could hide": ("<text:hidden-text>b</text:hidden-text>", "a b z", None),
}


@pytest.mark.parametrize(("inside", "text", "left_out"), INSIDE_A_PARAGRAPH.values(), ids=INSIDE_A_PARAGRAPH)
def test_every_word_comes_out_once_or_is_named(inside, text, left_out):
    manuscript = read(paragraph(f"a {inside} z"), SPAN_STYLES)
    assert manuscript.text == text
    assert manuscript.remarks.left_out == ([left_out] if left_out else [])


@pytest.mark.parametrize(
    "hidden",
    [
        paragraph("secret", "Private"),
        paragraph(span('<text:hidden-paragraph text:is-hidden="true"/>', "Italic") + "secret"),
        f'<text:section text:display="none">{paragraph("secret")}</text:section>',
        f'<text:section text:display="condition" text:is-hidden="true">{paragraph("secret")}</text:section>',
    ],
    ids=["style", "field", "section", "section with a condition"],
)
def test_hidden_paragraphs(hidden):
    shown = paragraph(span("a", "Shown"), "Private")
    manuscript = read(hidden + shown, SPAN_STYLES + style("Private", look='text:display="none"'))
    assert manuscript.text == "a"
    assert manuscript.remarks.left_out == ["hidden text"]


@pytest.mark.parametrize(
    "first_scene",
    [
        paragraph("a", "Ruled"),
        paragraph("a") + paragraph("", "Horizontal_20_Line"),
        paragraph("a") + paragraph('<draw:rect svg:width="6.5in" svg:height="0.02in"><text:p/></draw:rect>'),
        paragraph("a") + paragraph('<draw:line svg:x1="1cm" svg:y1="2cm" svg:x2="9cm" svg:y2="2cm"/>'),
    ],
)
def test_a_rule_is_a_scene_break(first_scene):
    styles = style("Ruled", layout='fo:border-top="none" fo:border-bottom="0.06pt solid #000000"')
    assert paragraphs_of(read(first_scene + paragraph("b"), styles)) == ["a", "* * *", "b"]


def test_a_row_is_a_line():
    cells = "".join(f"<table:table-cell>{paragraph(text)}</table:table-cell>" for text in ("a", "", "b"))
    assert read(f"<table:table><table:table-row>{cells}</table:table-row></table:table>").text == "a\t\tb"


def test_the_indenting_of_the_xml_is_not_text():
    assert read(paragraph("\n    Call\n    me.\n  ")).text == "Call me."


def test_emphasis_is_marked_only_on_request():
    body = paragraph(f"the {span('white ' + span('whale', 'Bold'), 'Italic')}")
    assert read(body, SPAN_STYLES, keep_emphasis=True).text == "the *white* ***whale***"
    assert read(body, SPAN_STYLES).text == "the white whale"


def test_a_header_is_named():
    page = f"<style:master-page><style:header>{paragraph('Melville')}</style:header></style:master-page>"
    manuscript = read(paragraph("a"), pages=page)
    assert manuscript.text == "a"
    assert manuscript.remarks.left_out == ["page headers and footers"]


def test_a_spreadsheet_is_refused():
    with pytest.raises(TesseraError, match="is a spreadsheet"):
        read("<office:spreadsheet/>")
