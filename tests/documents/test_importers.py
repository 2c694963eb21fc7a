import json

import pytest

from tessera.documents.importers import archives
from tessera.documents.reading import read_document
from tessera.errors import TesseraError
from tessera.selfcheck.specimens import archive, docx, epub, odt, pdf, saying


@pytest.fixture
def read(tmp_path):
    def call(name, data):
        (tmp_path / name).write_bytes(data)
        return read_document(tmp_path / name)

    return call


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_docx_takes_insertions_notes_and_tables(read):
    tracked = f"{run('The ')}<w:del><w:r><w:delText>red</w:delText></w:r></w:del>"
    tracked += f"<w:ins>{run('blue')}</w:ins>{run(' door')}"
    document = read("a.docx", docx(f"<w:p>{tracked}</w:p>"))
    assert (document.text, document.remarks.left_out, document.origin.imported) == (
        "The blue door",
        ["deleted text"],
        True,
    )
    cells = "".join(f"<w:tc><w:p>{run(text)}</w:p></w:tc>" for text in "ab")
    heading = f'<w:p><w:pPr><w:pStyle w:val="Heading2"/></w:pPr>{run("One")}</w:p>'
    body = f'{heading}<w:p>{run("x &lt; y.  z")}<w:r><w:footnoteReference w:id="1"/></w:r></w:p>'
    body += f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>"
    note = f'<w:footnote w:id="1"><w:p>{run("Note.")}</w:p></w:footnote>'
    assert read("b.docx", docx(body, note)).text == "## One\n\nx < y.  z[1]\n\n[1] Note.\n\na\tb"


def test_odt(read):
    body = (
        "<text:tracked-changes><text:deletion><text:p>gone</text:p></text:deletion></text:tracked-changes>"
        '<text:h text:outline-level="2">One</text:h><text:p>a<text:s text:c="2"/>b'
        "<office:annotation><text:p>aside</text:p></office:annotation>"
        "<text:note><text:note-body><text:p>Note.</text:p></text:note-body></text:note>"
        "<draw:frame><draw:text-box><text:p>Box</text:p></draw:text-box></draw:frame> c</text:p>"
    )
    document = read("a.odt", odt(body))
    assert (document.text, document.remarks.left_out) == (
        "## One\n\na  b[1] c\n\n[1] Note.\n\nBox",
        ["deleted text", "comments"],
    )


def test_rtf(read):
    source = (
        rb"{\rtf1\ansi{\stylesheet{\s1 heading 1;}}\s1 One\par"
        rb"\pard The {\deleted red}blue{\chftn{\footnote\chftn Note.}} caf\'e9"
        rb"{\*\annotation aside}{\shp{\*\shpinst{\shptxt Box}}} \u-10178?\u-8814?\par}"
    )
    assert read("a.rtf", source).text == "# One\n\nThe blue[1] café 🦒\n\n[1] Note.\n\nBox"


def test_html_and_epub(read):
    page = (
        "<title>t</title><style>p{}</style><h1>One</h1><p>a\n "
        "<b>b</b><br>c<script>x</script><del>d</del><p>caf\xe9<!-- e -->"
    )
    assert read("a.html", page.encode("cp1252")).text == "# One\n\na b\nc\n\ncafé"
    assert read("a.epub", epub("<p>first</p>", "<p>second</p>")).text == "first\n\nsecond"
    assert read("a.txt", b"<p>x</p>").text == "<p>x</p>"


def test_pdf_ligatures_and_hyphens(read):
    assert (
        read("a.pdf", pdf(r"The o\1ce was won-", "derful all day long")).text
        == "The office was wonderful all day long"
    )


OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
LOCKED_PDF = pdf("x").replace(
    b"/Root 1 0 R",
    b"/Root 1 0 R/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>" % (b"1" * 64, b"2" * 64),
)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("scan.pdf", pdf(), "scanned"),
        ("locked.pdf", LOCKED_PDF, "password"),
        ("locked.docx", OLE + "EncryptedPackage".encode("utf-16-le"), "password"),
        (
            "locked.odt",
            archive({"content.xml": "x", "META-INF/manifest.xml": "<manifest><encryption-data/></manifest>"}),
            "password",
        ),
        ("old.doc", OLE, "old Word format"),
        ("photo.txt", b"\x89PNG\r\n", "is a picture"),
        ("empty.docx", b"", "is empty"),
        ("other.docx", archive({"a": "b"}), "is an archive"),
        *(
            (f"cut.{kind}", data[: len(data) // 2], "cut short")
            for kind, data in saying("Hello").items()
            if kind != "html"
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(read, name, data, cause):
    with pytest.raises(TesseraError, match=f"{name} .*{cause}"):
        read(name, data)


def test_the_unpacked_size_is_checked_first(read, monkeypatch):
    monkeypatch.setattr(archives, "_UNPACKED_LIMIT", 1000)
    with pytest.raises(TesseraError, match="limit of 500 MB"):
        read("a.docx", docx(" " * 2000))


def test_a_folder_is_read_in_order_and_past_a_bad_file(tessera, tmp_path):
    folder = tmp_path / "book"
    folder.mkdir()
    for name, data in {
        "ch10.txt": b"ten\r\n",
        "ch2.docx": saying("two")["docx"],
        "ch3.doc": OLE,
        "~$ch2.docx": b"x",
    }.items():
        (folder / name).write_bytes(data)
    document = read_document(folder)
    assert (document.text, document.files) == ("two\n\nten\n", (("ch2.docx", 0), ("ch10.txt", 5)))
    status, printed, error = tessera("count", folder, "--json")
    assert (status, json.loads(printed)["tokens"], "ch3.doc" in error, len(document.remarks.skipped)) == (
        1,
        3,
        True,
        1,
    )
