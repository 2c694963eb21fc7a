import pytest

from novels import PARAGRAPH, chapters, titles_of
from tessera.documents.reading import read_document
from tessera.errors import TesseraError
from tessera.selfcheck.specimens import archive

PROSE = f"<p>{PARAGRAPH}</p>" * 5


def nav(entries):
    """An entry is a title, a link, and any entries inside it."""

    def listed(entries):
        items = (f'<li><a href="{link}">{title}</a>{listed(inside)}</li>' for title, link, *inside in entries)
        return f"<ol>{''.join(items)}</ol>"

    return {"nav.xhtml": f'<nav epub:type="toc">{listed(entries)}</nav>'}


def ncx(entries):
    def points(entries):
        return "".join(
            f"<navPoint><navLabel><text>{title}</text></navLabel>"
            f'<content src="{link}"/>{points(inside)}</navPoint>'
            for title, link, *inside in entries
        )

    return {"toc.ncx": f"<ncx><navMap>{points(entries)}</navMap></ncx>"}


in_both_forms = pytest.mark.parametrize("contents", [nav, ncx])


@pytest.fixture
def read(tmp_path):
    def call(pages, others=None):
        """The pages are named 1.xhtml, 2.xhtml and so on. One that is None is missing."""
        names = [f"{number}.xhtml" for number in range(1, len(pages) + 1)]
        items = "".join(f'<item id="{name}" href="{name}"/>' for name in names)
        items += '<item id="nav" href="nav.xhtml" properties="nav"/>'
        spine = "".join(f'<itemref idref="{name}"/>' for name in names)
        parts = {
            "META-INF/container.xml": '<container><rootfile full-path="a.opf"/></container>',
            "a.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{name: page for name, page in zip(names, pages, strict=True) if page is not None},
            **(others or {}),
        }
        (tmp_path / "a.epub").write_bytes(archive(parts))
        return read_document(tmp_path / "a.epub")

    return call


@in_both_forms
@pytest.mark.parametrize(
    "opening", ["", "<p>{}</p>", "<p>❦</p><p>{}</p>", "<h2>{}</h2>", "<p><img src='title.png'/></p>"]
)
def test_the_contents_give_each_chapter_its_title_once(read, contents, opening):
    names = ["The Quay", "The Storm"]
    entries = [("The Quay", "1.xhtml"), ("The Storm", "2.xhtml")]
    document = read([opening.format(name) + PROSE for name in names], contents(entries))
    assert chapters(document) == names
    assert document.text.count("The Storm") == 1


@in_both_forms
def test_the_contents_may_point_into_one_page(read, contents):
    page = f'<p id="a">Day came.</p>{PROSE}<a id="b"/><p>Night came.</p>{PROSE}'
    document = read([page], contents([("The Quay", "1.xhtml#a"), ("The Storm", "1.xhtml#b")]))
    assert chapters(document) == ["The Quay", "The Storm"]
    assert "# The Storm\n\nNight came." in document.text


@in_both_forms
def test_a_title_may_be_a_picture_on_a_page_of_its_own(read, contents):
    pages = ["<img src='1.png'/>", PROSE, "<img src='2.png'/>", PROSE]
    assert chapters(read(pages, contents([("Quay", "1.xhtml"), ("Storm", "3.xhtml")]))) == ["Quay", "Storm"]


@in_both_forms
@pytest.mark.parametrize("parts", [["Part One", "Part Two"], ["Ebb", "Flood"]], ids=["labelled", "named"])
def test_nested_contents_give_parts_and_chapters(read, contents, parts):
    entries = [
        (parts[0], "1.xhtml", ("Quay", "2.xhtml"), ("Storm", "3.xhtml")),
        (parts[1], "4.xhtml", ("Letter", "5.xhtml"), ("Home", "6.xhtml")),
    ]
    document = read(
        [f"<p>{parts[0]}</p>", PROSE, PROSE, f"<p>{parts[1]}</p>", PROSE, PROSE], contents(entries)
    )
    assert (titles_of("part", document), chapters(document)) == (parts, ["Quay", "Storm", "Letter", "Home"])


@in_both_forms
def test_a_part_may_point_at_its_first_chapter(read, contents):
    entries = [("Part One", "1.xhtml", ("Quay", "1.xhtml")), ("Part Two", "2.xhtml", ("Storm", "2.xhtml"))]
    document = read([f"<h2>Quay</h2>{PROSE}", f"<h2>Storm</h2>{PROSE}"], contents(entries))
    assert (titles_of("part", document), chapters(document)) == (["Part One", "Part Two"], ["Quay", "Storm"])


@in_both_forms
def test_entries_inside_a_chapter_are_its_scenes(read, contents):
    entries = [("Quay", "1.xhtml", ("Dusk", "1.xhtml#a")), ("Storm", "2.xhtml", ("Dawn", "2.xhtml#a"))]
    document = read([f'{PROSE}<div id="a">{PROSE}</div>'] * 2, contents(entries))
    assert (chapters(document), titles_of("scene", document)) == (["Quay", "Storm"], ["Dusk", "Dawn"])


@in_both_forms
def test_front_and_back_matter_are_no_chapters(read, contents):
    titles = ["Cover", "Title Page", "Copyright", "Quay", "Storm", "About the Author"]
    pages = ["<img src='c.png'/>", "<p>The Salt Year</p>", "<p>All rights reserved.</p>", PROSE, PROSE, PROSE]
    document = read(pages, contents([(title, f"{n}.xhtml") for n, title in enumerate(titles, 1)]))
    assert chapters(document) == ["Quay", "Storm"]
    assert "Cover" not in document.text


def test_a_page_may_say_that_it_is_front_matter(read):
    pages = [f'<body epub:type="frontmatter"><h1>Before We Sail</h1>{PROSE}</body>', f"<h1>Quay</h1>{PROSE}"]
    assert chapters(read(pages)) == ["Quay"]


@pytest.mark.parametrize(
    "others",
    [
        {},
        ncx([("Start", "1.xhtml")]),
        nav([("Section 1", "1.xhtml"), ("Section 2", "2.xhtml")]),
        {"toc.ncx": "<ncx"},
    ],
    ids=["none", "start", "made up", "damaged"],
)
def test_without_useful_contents_titles_are_known_by_their_look(read, others):
    pages = [f'<link href="a.css"/><p class="t">{name}</p>{PROSE}' for name in ("Quay", "Storm")]
    assert chapters(read(pages, {"a.css": ".t {font-size: 2em}", **others})) == ["Quay", "Storm"]


def test_the_older_contents_stand_in_for_empty_newer_ones(read):
    others = nav([]) | ncx([("Quay", "1.xhtml"), ("Storm", "2.xhtml")])
    assert chapters(read([PROSE, PROSE], others)) == ["Quay", "Storm"]


def test_a_note_at_the_end_of_the_book_travels_with_its_chapter(read):
    pages = [
        '<h1>Quay</h1><p>One.<a epub:type="noteref" href="3.xhtml#n">1</a></p>',
        "<h1>Storm</h1><p>Two.</p>",
        '<aside epub:type="footnote" id="n"><p>High tide.</p></aside>',
    ]
    assert read(pages).text == "# Quay\n\nOne.[1]\n\n[1] High tide.\n\n# Storm\n\nTwo."


def test_an_empty_element_swallows_nothing(read):
    assert read(["<head><title/><script src='a.js'/></head><p>One.</p>"]).text == "One."


def test_a_book_that_lacks_a_page_is_refused(read):
    with pytest.raises(TesseraError, match="damaged"):
        read(["<p>One.</p>", None, "<p>Three.</p>"])


def test_a_copy_protected_book_is_refused(read):
    with pytest.raises(TesseraError, match="copy-protected"):
        read(
            ["scrambled"],
            {"META-INF/encryption.xml": '<encryption><CipherReference URI="1.xhtml"/></encryption>'},
        )
