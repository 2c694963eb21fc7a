from xml.etree import ElementTree
from xml.parsers.expat import errors

import pytest

from tessera.documents.importers import archives
from tessera.documents.reading import read_document
from tessera.documents.reading_options import ReadingOptions
from tessera.errors import TesseraError
from tessera.selfcheck.specimens import archive, docx, epub, pdf, saying


@pytest.fixture
def read(tmp_path):
    def call(name, data):
        (tmp_path / name).write_bytes(data)
        return read_document(tmp_path / name)

    return call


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
        ("deep.docx", docx("<w:r><w:txbxContent>" * 2000 + "</w:txbxContent></w:r>" * 2000), "nested"),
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


def test_reading_stops_at_the_limit_before_it_comes_to_the_damage(tmp_path):
    path = tmp_path / "a.docx"
    path.write_bytes(docx(f"<w:p><w:r><w:t>{'word ' * 1000}</w:t></w:r></w:p>" * 300 + "<"))
    with pytest.raises(TesseraError, match="over the limit of 1 MB"):
        read_document(path, ReadingOptions(limit=1_000_000))


def expats_lack_of_memory():
    error = ElementTree.ParseError()
    error.code = errors.codes[errors.XML_ERROR_NO_MEMORY]
    return error


@pytest.mark.parametrize("error", [MemoryError(), expats_lack_of_memory()], ids=["Python", "expat"])
def test_a_lack_of_memory_is_not_called_damage(read, monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(ElementTree, "iterparse", fail)
    with pytest.raises(TesseraError, match=r"not enough memory to read .*a\.docx"):
        read("a.docx", docx(""))
