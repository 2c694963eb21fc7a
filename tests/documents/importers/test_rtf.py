import pytest

from manuscripts import PROSE, paragraphs_of, read_as, titles_of

TITLES = ["The Quay", "Low Water", "The Letter"]


def read(body, head=r"\ansi", keep_emphasis=False):
    return read_as("a.rtf", rf"{{\rtf1{head} {body}}}".encode("latin-1"), keep_emphasis=keep_emphasis)


def book(title_format, titles=TITLES):
    prose = rf"\pard\plain {PROSE}\par " * 2
    return "".join(rf"\pard\plain{title_format} {title}\par {prose}" for title in titles)


def escaped(text, encoding):
    return "".join(rf"\'{byte:02x}" for byte in text.encode(encoding))


def field(instruction, result=""):
    return rf"{{\field{{\*\fldinst {instruction}}}{{\fldrslt {result}}}}}"


@pytest.mark.parametrize(
    ("styles", "title_format"),
    [
        pytest.param(r"{\s1 heading 1;}", r"\s1", id="heading"),
        pytest.param(r"{\s1 \'dcberschrift 1;}", r"\s1", id="German name"),
        pytest.param(r"{\s3\sbasedon2 B;}{\s2\sbasedon1 A;}{\s1 heading 1;}", r"\s3", id="at two removes"),
        pytest.param(r"{\s5\outlinelevel0 Mine;}", r"\s5", id="style with a level"),
        pytest.param("", r"\outlinelevel0", id="outline level"),
        pytest.param("", r"\fs36", id="large"),
        pytest.param("", r"\qc\b", id="bold and centred"),
        pytest.param("", r"\page\qc", id="after a page break"),
        pytest.param("", r"\sect\sectd\qc", id="in a new section"),
    ],
)
def test_a_style_or_a_look_marks_chapters(styles, title_format):
    assert titles_of(read(rf"{{\stylesheet{{Normal;}}{styles}}}{book(title_format)}")) == TITLES


def test_a_continuous_section_starts_no_page():
    assert "#" not in read(book(r"\sect\sectd\sbknone\qc")).text


def test_contents_are_read_but_are_not_chapters():
    titles = ["Chapter 1", "Chapter 2"]
    lines = "".join(field('HYPERLINK "#a"', title) + r"\par " for title in titles)
    manuscript = read(field(r"TOC \\o", rf"\b {lines}") + book(r"\b", titles))
    assert paragraphs_of(manuscript)[:3] == [*titles, "# Chapter 1"]
    assert titles_of(manuscript) == titles


@pytest.mark.parametrize(
    ("head", "text", "encoding"),
    [
        (r"\ansi", "“café”", "cp1252"),
        (r"\mac", "“café”", "mac-roman"),
        (r"\pc", "café", "cp437"),
        (r"\ansi\ansicpg1251", "Письмо", "cp1251"),
        (r"\ansi\ansicpg932", "表の灯台", "cp932"),
        (r"\ansi\ansicpg10000", "café", "mac-roman"),
        (r"\ansi\deff1{\fonttbl{\f1\fcharset238 Arial CE;}}", "Łódź", "cp1250"),
        (r"\ansi{\fonttbl{\f1\fcharset134 SimSun;}}\f1", "灯塔", "gb18030"),
        (r"\ansi\ansicpg1251{\fonttbl{\f0\fcharset0 Arial;}}\f0", "Письмо", "cp1251"),
        (r"\ansi\ansicpg1251{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}\f0", "café", "cp1252"),
        (r"\ansi\ansicpg1251\cocoartf2638{\fonttbl\f0\fcharset0 Helvetica;}\f0", "café", "cp1252"),
    ],
)
def test_code_pages(head, text, encoding):
    assert read(head + escaped(text, encoding), head="").text == text


def test_an_unknown_code_page_is_named():
    assert read("a", r"\ansi\ansicpg99").remarks.left_out == ["the letters of code page 99"]


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        (r"{\listtext\f1 \'b7\tab}", "•"),
        (r"{\pntext\f1 \'a7\tab}{\*\pn\pnlvlblt{\pntxtb\'a7}}", "•"),
        (r"{\listtext\u-3913 ?\tab}", "•"),
        ("{\\listtext\t\\uc0\\u8226 \t}", "•"),
        (r"{\listtext 3.\tab}", "3."),
    ],
)
def test_bullets_and_list_numbers(label, shown):
    assert read(rf"{{\fonttbl{{\f1\fcharset2 Symbol;}}}}{label}Rope\par").text == f"{shown} Rope"


PICTURE = r"{\pict\pngblip 89504e47}"
# What stands between "a " and " z", what the paragraph then says, and what is named as left out.
INSIDE_A_PARAGRAPH = {
    "signs": (r"\ldblquote b\rdblquote\emdash\{\\\}\~wa\-ter", "a “b”—{\\}\xa0water z", None),
    "line break": (r"b\line c", "a b\nc z", None),
    "page break": (r"b\page c", "a b\n\nc z", None),
    "a Mac's paragraph end": ("b\\\nc", "a b\n\nc z", None),
    "the file's own lines": ("wa\r\nter", "a water z", None),
    "Unicode": (r"\u1055?{\uc2\u28783\'93\'94}{\uc0\u233 e}", "a П灯ée z", None),
    "much Unicode": (r"\u1055\'3f\u1080?\u-10178?\u-8814??{\uc0\u1089 \u1100 ?}", "a Пи🦒?сь? z", None),
    "a character in two halves": (r"\u-10178?\f1\u-8814?", "a 🦒 z", None),
    "both with and without Unicode": (r"{\upr{?}{\*\ud{\u1055?}}}", "a П z", None),
    "field": (field("REF name", "Ahab"), "a Ahab z", None),
    "field in an instruction": (field(f"IF {field('REF x', '1')}", "yes"), "a yes z", None),
    "ruby": (
        field(r"EQ \\* jc2 \\o\\ad(\\s\\up 9(reading),word)"),
        "a word z",
        "readings above words (ruby)",
    ),
    "symbol": (field(r'SYMBOL 74 \\f "Wingdings"'), "a  z", "signs from symbol fonts"),
    "index entry": (r"{\xe\v whales}{\*\bkmkstart b}", "a  z", None),
    "text box": (
        r"{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Box\par}}{\shprslt Box}}",
        "a  z\n\nBox",
        None,
    ),
    "hidden": (r"{\v secret}", "a  z", "hidden text"),
    "hidden note": (r"{\v\chftn{\footnote\plain secret}}", "a  z", "hidden text"),
    "tracked": (r"{\deleted old\par}{\revised new}", "a new z", "deleted text"),
    "comment": (r"{\*\atnid A}\chatn{\*\annotation Cut?}", "a  z", "comments"),
    "picture": (rf"{{\*\shppict{PICTURE}}}{{\nonshppict{PICTURE}}}", "a  z", "pictures"),
    "floating picture": (rf"{{\shp{{\*\shpinst{{\sp{{\sn pib}}{{\sv {PICTURE}}}}}}}}}", "a  z", "pictures"),
    "binary picture": (r"{\pict\bin3 }}{}", "a  z", "pictures"),
    "header": (r"{\header Melville\par}", "a  z", "page headers and footers"),
    "empty header": (r"{\header \pard\plain {\par }}", "a  z", None),
    "one brace too many": ("b} more", "a b", "what follows the mark that ends the document"),
}


@pytest.mark.parametrize(("inside", "text", "left_out"), INSIDE_A_PARAGRAPH.values(), ids=INSIDE_A_PARAGRAPH)
def test_every_word_comes_out_once_or_is_named(inside, text, left_out):
    manuscript = read(f"a {inside} z")
    assert manuscript.text == text
    assert manuscript.remarks.left_out == ([left_out] if left_out else [])


def test_a_drop_cap_joins_its_word():
    assert read(r"\pard\dropcapli3\dropcapt1 {\fs120 C}\par\pard all me.\par").text == "Call me."


@pytest.mark.parametrize(
    "note",
    [
        r"{\super\chftn}{\footnote\pard\plain{\super\chftn} Note.}",
        r"{\super\chftn{\*\footnote\chftn\tab Note.}}",
        r"{\super\chftn}{\footnote Note.}",
    ],
    ids=["Word", "LibreOffice", "number only in the text"],
)
def test_notes_are_numbered_and_follow_their_paragraph(note):
    body = rf"a{note}\chftn{{\footnote\ftnalt\chftn End.}}\par b{note}\par"
    assert paragraphs_of(read(body)) == ["a[1][i]", "[1] Note.", "[i] End.", "b[2]", "[2] Note."]


@pytest.mark.parametrize(
    ("rules", "marks"),
    [(r"\ftnrestart", ["[1]", "[1]"]), (r"\ftnstart14", ["[14]", "[15]"]), (r"\ftnnchi", ["[*]", "[†]"])],
)
def test_a_document_says_how_its_notes_count(rules, marks):
    assert paragraphs_of(read(r"\chftn{\footnote\chftn Note.}\par\sect" * 2, rules))[::2] == marks


@pytest.mark.parametrize(
    ("first_scene", "is_break"),
    [
        (r"\pard\brdrb\brdrs a\par", True),
        (r"a\par\pard\brdrt\brdrnone\brdrb\brdrs\par", True),
        (r"a\par{\pict{\*\picprop{\sp{\sn fHorizRule}{\sv 1}}}00}\par", True),
        (r"a\par\pard\brdrb\brdrnil\par", False),
        (r"a\par\pard\brdrt\brdrs\brdrb\brdrs\par", False),
    ],
)
def test_a_rule_is_a_scene_break(first_scene, is_break):
    expected = ["a", "* * *", "b"] if is_break else ["a", "b"]
    assert paragraphs_of(read(rf"{first_scene}\pard b\par")) == expected


def test_a_row_is_a_line():
    table = r"\trowd\cellx1\cellx2\pard\intbl a\par b\cell c\cell\row\pard after\par"
    assert paragraphs_of(read(table)) == ["a b\tc", "after"]


def test_emphasis_is_marked_only_on_request():
    body = r"the {\i white }\b whale\b0 ."
    assert read(body, keep_emphasis=True).text == "the *white* **whale**."
    assert read(body).text == "the white whale."
