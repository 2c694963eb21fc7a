import io
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mutations import (
    PATIENCE,
    chances,
    damaged_archive,
    damaged_bytes,
    parts_of,
    result_or_refusal,
    seconds_for,
    text_from,
)
from tessera.documents.clean_ups import CLEAN_UPS
from tessera.documents.manuscript import Manuscript
from tessera.documents.outline import outline
from tessera.documents.reading import read_document, stream_text, stream_text_from
from tessera.documents.reading_options import ReadingOptions
from tessera.documents.text_format import ENCODINGS, encode_text
from tessera.indexing.positions import apply_edits
from tessera.selfcheck import specimens

PAGE = (
    '<html><head><meta charset="cp1252"><title>T</title></head><body><h1>One</h1><p>Call me &#233; '
    "<b>Ishmael</b>.<br></p><pre> a\n b</pre><table><tr><td><p>1</p></td><td>2</td></tr></table>"
    "</body></html>"
)
SPECIMENS = {
    "html": PAGE.encode() + b"caf\xe9",
    "epub": specimens.epub(PAGE, "<p>Two</p>"),
    "pdf": specimens.pdf("Chapter 1", "Call me Ishmael. An o\\1ce by the har-", "bour."),
    "rtf": (
        rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Times;}}{\stylesheet{\s1 heading 1;}}"
        rb"\s1 One\par\pard\f0 Call me Ishmael caf\'e9 \uc1\u-10178?\u-8814?{\footnote note}"
        rb"{\deleted gone}{\pict\bin2 ab}\par\outlinelevel1 Two\par a\cell b\cell\row}"
    ),
    "odt": specimens.odt(
        '<text:h text:outline-level="2">One</text:h><text:p>Call me Ishmael<text:s text:c="3"/>'
        "<text:note><text:p>note</text:p></text:note></text:p><table:table><table:table-row>"
        "<table:table-cell><text:p>1</text:p></table:table-cell></table:table-row></table:table>"
    ),
    "docx": specimens.docx(
        '<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>One</w:t></w:r></w:p>'
        '<w:p><w:r><w:t>Call me Ishmael</w:t><w:footnoteReference w:id="1"/></w:r></w:p>'
        '<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr><w:p/></w:tc></w:tr></w:tbl>',
        '<w:footnote w:id="1"><w:p><w:r><w:t>note</w:t></w:r></w:p></w:footnote>',
    ),
}
MARKUP = [
    "<p>", "</p>", "<td>", "<h2>", "<pre>", "</pre>", "<script>", "<!--", "-->", "<![", "<![CDATA[", "]]>",
    "<!x", "<?", "<", ">", "&#xD800;", "&#0;", "&#", "&", '"', "<a hidden>", " ", "\n", "\r", "a",
]  # fmt: skip
CONTROL_WORDS = [
    "{", "}", "{}", "\\", "\\'", "\\'e9", "\\'zz", "\\u", "\\u55296?", "\\u-1", "\\u99999999 ", "\\uc9",
    "\\*", "\\bin", "\\bin3 ", "\\footnote ", "\\ansicpg0 ", "\\ansicpg932 ", "\\outlinelevel",
    "\\outlinelevel-3 ", "\\s1 ", "\\par ", "\\deleted ", "a", " ",
]  # fmt: skip
FRAGMENTS = [fragment.encode() for fragment in MARKUP + CONTROL_WORDS]
MANUSCRIPT = [
    "\n", "\n", "\n\n", " ", "  ", "\t", "# ", "#", "---", "===", "+++", "```", "* * *", "a: b",
    "<!--", "-->", "Chapter 1", "Part Two", "第一章", "word " * 12, "-", "\u200b", "ﬃ", "\x0c", "\u2028",
    "---\na: b\n", "\n---\n", "\n```\n",
]  # fmt: skip
LONG = 60_000


def imported(kind, data):
    return "".join(stream_text_from(io.BytesIO(data), f"a.{kind}"))


def is_usable(text):
    return text is None or (text.encode().decode() == text and "\r" not in text)


@pytest.mark.parametrize("kind", SPECIMENS)
@given(chance=chances)
def test_a_damaged_document_is_read_or_refused(kind, chance):
    if SPECIMENS[kind].startswith(b"PK") and chance.random() < 0.7:
        data = damaged_archive(chance, SPECIMENS[kind], FRAGMENTS)
    else:
        data = damaged_bytes(chance, SPECIMENS[kind], FRAGMENTS)
    assert is_usable(result_or_refusal(imported, kind, data))


@given(text_from(MARKUP))
def test_any_markup_is_read_as_a_browser_would(markup):
    assert is_usable(
        imported("html", f"<p>Call me Ishmael.</p>{markup}".replace("\0", "").encode("utf-8-sig"))
    )


@given(text_from(CONTROL_WORDS))
def test_any_control_words_are_read_or_refused(body):
    assert is_usable(result_or_refusal(imported, "rtf", rf"{{\rtf1\ansi {body}}}".encode()))


@pytest.mark.parametrize("kind", ["docx", "odt", "epub"])
@given(chance=chances)
def test_a_harmless_change_to_an_archive_changes_no_text(kind, chance):
    parts = list(parts_of(SPECIMENS[kind]).items())
    parts.append((chance.choice(["mimetype", "extra/", "Thumbnails/é.png", "__MACOSX/._a"]), b""))
    chance.shuffle(parts)
    changed = {}
    for name, content in parts:
        if name.endswith((".xml", ".opf")):
            start = chance.choice([b"", b"\xef\xbb\xbf", b'<?xml version="1.0"?>\r\n', b"<!-- a -->"])
            between = chance.choice([b"><", b"><!-- a --><", b"><?a b?><"])
            content = start + content.replace(b"><", between, chance.randrange(9)) + b"\n"
        changed[name] = content
    assert imported(kind, specimens.archive(changed)) == imported(kind, SPECIMENS[kind])


@pytest.mark.parametrize("kind", ["rtf", "pdf", "html"])
@given(before=st.sampled_from([b"", b"\n", b"\t", b" \r\n"]), after=st.sampled_from([b"", b"\r\n", b"\x1a"]))
def test_padding_round_a_document_is_harmless(kind, before, after):
    assert "Ishmael" in imported(kind, before + SPECIMENS[kind] + after)


@given(
    text=text_from(["\n", "\r", "\r\n", "\u2029", "\ufeff", "é", "猫", "Привет ", "plain words "]),
    encoding=st.sampled_from([*ENCODINGS, "utf-8-sig", "utf-16", "utf-32"]),
    chosen=st.none() | st.sampled_from([*ENCODINGS, "utf-7", "utf-16", "utf-32", "iso2022_jp"]),
    chance=chances,
)
def test_open_then_save_changes_no_byte(tmp_path, text, encoding, chosen, chance):
    data = text.encode(encoding, "replace")
    if chance.random() < 0.5:
        data = damaged_bytes(chance, data, [b"\r", b"\n", b"\0", b"\xff\xfe", b"+2AA-"])
    path = tmp_path / "a.txt"
    path.write_bytes(data)
    document = result_or_refusal(lambda: read_document(path, ReadingOptions(chosen)))
    if document is not None:
        origin = document.origin
        assert is_usable(document.text)
        assert encode_text(document.text, origin.text_format, path.name, origin.original) == data
        assert "".join(stream_text(path, ReadingOptions(chosen))) == document.text


@given(text_from(MANUSCRIPT))
def test_an_outline_runs_in_order_within_the_text(text):
    starts = [section.start for section in outline(Manuscript(text))]
    assert starts == sorted(starts)
    assert all(0 <= start < len(text) for start in starts)


@given(text_from(MANUSCRIPT))
def test_a_clean_up_gives_edits_that_do_not_overlap(text):
    for clean_up in CLEAN_UPS.values():
        edits = list(clean_up(text))
        places = [0, *(place for edit in edits for place in (edit.start, edit.end)), len(text)]
        assert all(earlier <= later for earlier, later in pairwise(places))
        assert is_usable(apply_edits(text, edits).replace("\r", ""))


def tidy(text):
    return outline(Manuscript(text)), [list(clean_up(text)) for clean_up in CLEAN_UPS.values()]


@pytest.mark.parametrize("start", ["", "---\na: b\n", "# a"])
@pytest.mark.parametrize("run", [" ", " \t", "\n", "a", "#", "- ", "<!--", "```\n", "a:\n", " a\n", "\t \n"])
def test_a_long_run_in_a_manuscript_takes_linear_time(start, run):
    assert seconds_for(tidy, start + run * (LONG // len(run)) + "x") < PATIENCE


@pytest.mark.parametrize(
    ("kind", "start", "run"),
    [
        ("html", "", "<td>a"),
        ("html", "", "<td>"),
        ("html", "<td>", "<p>"),
        ("html", "", "<b> </b>"),
        ("html", "<pre>\t.", " "),
        ("html", "", "<a "),
        ("html", "", "<!--"),
        ("html", "", "&"),
        ("rtf", r"{\rtf1 ", "{"),
        ("rtf", r"{\rtf1 ", r"{\s1 a}"),
        ("rtf", r"{\rtf1 {\s", "1"),
        ("rtf", r"{\rtf1 ", r"\'e9"),
        ("rtf", r"{\rtf1 ", r"\f1 "),
    ],
)
def test_a_long_run_in_a_document_takes_linear_time(kind, start, run):
    assert seconds_for(imported, kind, f"{start}{run * LONG}x}}".encode()) < PATIENCE


WORD_PARAGRAPH = "<w:p><w:r><w:t>a</w:t></w:r></w:p>"
ODT_PARAGRAPH = "<text:p>a</text:p>"
# A kind, what to say many times, and what closes each if they lie inside one another.
SHAPES = {
    "Word's cells": ("docx", f"<w:tc>{WORD_PARAGRAPH}</w:tc>", ""),
    "Word's nested tables": ("docx", f"<w:tr><w:tc>{WORD_PARAGRAPH}", "</w:tc></w:tr>"),
    "Word's nested fields": ("docx", '<w:r><w:fldChar w:fldCharType="begin"/><w:t>a</w:t></w:r>', ""),
    "Word's notes": ("docx", '<w:r><w:footnoteReference w:id="1"/></w:r>', ""),
    "OpenDocument's cells": ("odt", f"<table:table-cell>{ODT_PARAGRAPH}</table:table-cell>", ""),
    "OpenDocument's nested lists": ("odt", f"<text:list>{ODT_PARAGRAPH}", "</text:list>"),
    "RTF's cells": ("rtf", r"a\cell ", ""),
    "RTF's nested notes": ("rtf", r"{\footnote a long note, as only its copies would show ", "}"),
}


@pytest.mark.parametrize(("kind", "opening", "closing"), SHAPES.values(), ids=SHAPES)
def test_a_wide_or_deep_document_takes_linear_time(kind, opening, closing):
    body = opening * 15_000 + closing * 15_000
    if kind == "docx":
        data = specimens.docx(f"<w:tr>{body}</w:tr>")
    elif kind == "odt":
        data = specimens.odt(f"<table:table-row>{body}</table:table-row>")
    else:
        data = rf"{{\rtf1 {body}}}".encode()
    assert seconds_for(imported, kind, data) < PATIENCE


def test_an_unknown_marked_section_is_a_comment():
    assert imported("html", b"<p>One <![ x]>two<![odd[ y ]]></p>") == "One two"


@pytest.mark.parametrize("opening", ["<!-- two", '<a href="two'])
def test_text_lost_in_an_unclosed_tag_is_owned_up_to(tmp_path, opening):
    (tmp_path / "a.html").write_text(f"<p>One</p>{opening}")
    document = read_document(tmp_path / "a.html")
    assert document.text == "One"
    assert "what follows a tag or comment that is never closed" in document.remarks.left_out


def test_only_cells_after_some_text_get_a_tab():
    assert imported("html", b"<table><tr><td> <td>a<td><td>b</tr><tr><td>c</tr>") == "a\t\tb\n\nc"


def test_a_declared_encoding_cannot_make_half_a_character():
    assert imported("html", b'<meta charset="unicode_escape">caf\xe9 \\ud800') == "café \\ud800"


def test_a_garbled_number_in_an_odt_counts_as_one():
    body = '<text:h text:outline-level="">One</text:h><text:p>a<text:s text:c="x"/>b</text:p>'
    assert imported("odt", specimens.odt(body)) == "# One\n\na b"
