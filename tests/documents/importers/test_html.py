import pytest

from novels import PARAGRAPH, chapters, titles_of
from tessera.documents.reading import read_document
from tessera.documents.reading_options import ReadingOptions

NAMES = ["The Quay", "Who Goes There?", "1851"]
PROSE = f"<p>{PARAGRAPH}</p>" * 5


@pytest.fixture
def read(tmp_path):
    def call(markup, **options):
        (tmp_path / "a.html").write_text(markup, encoding="utf-8")
        return read_document(tmp_path / "a.html", ReadingOptions(**options))

    return call


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>One<p>Two<div>Three</div>", "One\n\nTwo\n\nThree"),
        ("<head><title>Tab</title><body>One", "One"),
        ("<dl><dt>Quay<dd>A wall<dt>Tide</dl>", "Quay\n\nA wall\n\nTide"),
        ("<table><tr><td>Boat<td>Crew<tr><td>Pequod<td>30</table>", "Boat\tCrew\n\nPequod\t30"),
        (
            "<ol start=3><li>Salt<li>Rope<ul><li>Thin</ul><li value=9>Tar</ol>",
            "3. Salt\n\n4. Rope\n\n• Thin\n\n9. Tar",
        ),
        ("<ol type=I><li>Salt<li>Rope</ol>", "I. Salt\n\nII. Rope"),
        ("<ol style='list-style-type: lower-alpha'><li>Salt<li>Rope</ol>", "a. Salt\n\nb. Rope"),
        ("<p>One\n  <b>two</b> <i> three</i><br>\nfour", "One two three\nfour"),
        ("<p><span style='float:left;font-size:3em'>M</span>orning came.", "Morning came."),
        ("<p>She said <q>wait, <q>please</q></q>.", "She said “wait, ‘please’”."),
        ("<p><ruby>渡<rp>(<rt>わた<rp>)</ruby>し船", "渡し船"),
        ("<p>渡し船は\n遅れた。", "渡し船は遅れた。"),
        ("<pre>One\n  two</pre>", "One\n  two"),
        ("<p>One<hr><p>Two", "One\n\n* * *\n\nTwo"),
        ("<p>One<p style='border-bottom: 1pt solid; border-top: none'>&nbsp;<p>Two", "One\n\n* * *\n\nTwo"),
        ("<p>One<div style='border-top: 1pt solid'><p>Two</div>", "One\n\nTwo"),
        ("<p>One<span class=pagenum>[12]</span> two", "One two"),
        ("<p><img class=dropcap alt=M src=m.png>orning came.", "Morning came."),
        ("<h1>Chapter 1<br>The Quay</h1>", "# Chapter 1 The Quay"),
        ("<h1><img alt='Chapter 1' src=1.png></h1><p>One", "# Chapter 1\n\nOne"),
    ],
)
def test_a_page_reads_as_a_browser_shows_it(read, markup, text):
    assert read(markup).text == text


@pytest.mark.parametrize(
    "hidden",
    [
        "<p hidden>private",
        "<p style='DISPLAY: None !important'>private",
        "<div style='visibility:hidden'><p>private</div>",
        "<ul><li hidden>private</ul>",
        "<style>.draft, .cut {display: none}</style><p class='wide cut'>private",
        "<style>p.cut.old {display: none}</style><p class='old cut'>private",
        "<style>div.notes p {display: none}</style><div class=notes><div><p>private</div></div>",
        "<style>#notes > p {display: none}</style><div id=notes><p>private</div>",
        "<style>@media screen {.cut {display: none}}</style><p class=cut>private",
    ],
)
def test_hidden_text_stays_out_and_is_owned_up_to(read, hidden):
    document = read(f"<p>One{hidden}<p>Two")
    assert (document.text, document.remarks.left_out) == ("One\n\nTwo", ["hidden text"])


@pytest.mark.parametrize(
    "rule",
    [
        "@media print {p {display: none}}",
        "p:hover {display: none}",
        "nav p {display: none}",
        "body > p {display: none}",
        "p.cut.old {display: none}",
        "div p.cut {display: block} p {display: none}",
    ],
)
def test_a_rule_that_does_not_apply_hides_nothing(read, rule):
    assert read(f"<style>{rule}</style><div><p class=cut>One</div>").text == "One"


@pytest.mark.parametrize(
    ("reference", "note"),
    [
        (
            '<a href="#fn1" id="ref1" role="doc-noteref"><sup>1</sup></a>',
            '<section class="footnotes"><hr><ol><li id="fn1"><p>High tide.'
            '<a href="#ref1" class="footnote-back">↩</a></ol>',
        ),
        (
            '<a class="sdfootnoteanc" name="anc" href="#sym"><sup>1</sup></a>',
            '<div><p><a class="sdfootnotesym" name="sym" href="#anc">1</a>High tide.</div>',
        ),
        (
            '<a href="#_ftn1" name="_ftnref1">[1]</a>',
            '<p><a href="#_ftnref1" name="_ftn1">[1]</a> High tide.',
        ),
        ('<sup><a href="#n1" id="r1">1</a></sup>', '<p id="n1">1. High tide. <a href="#r1">↩︎</a>'),
        (
            '<sup><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup>',
            '<hr><p><a href="#ftnt_ref1" id="ftnt1">[1]</a>&nbsp;High tide.',
        ),
    ],
    ids=["pandoc", "LibreOffice", "Word", "by hand", "Google Docs"],
)
def test_a_footnote_moves_to_its_paragraph(read, reference, note):
    text = read(f"<h1>Quay</h1><p>One.{reference}<h1>Storm</h1><p>Two.</p>{note}").text
    assert text.removesuffix("\n\n* * *") == "# Quay\n\nOne.[1]\n\n[1] High tide.\n\n# Storm\n\nTwo."


@pytest.mark.parametrize(
    "title",
    [
        "<h2>{}</h2>",
        "<p class=MsoHeading1>{}</p>",
        "<p><b>{}</b></p>",
        "<p align=center>{}</p>",
        "<p><font size=5>{}</font></p>",
        "<p class=c7>{}</p>",
        "<p style='font: bold 20px serif'>{}</p>",
        "<p style='page-break-before: always'>{}</p>",
        "<h2><a href='#top'>{}</a></h2>",
    ],
)
def test_titles_are_known_by_their_tags_or_their_look(read, title):
    front = "<style>.c7 {font-size: 150%}</style><h1 id=top>The Salt Year</h1><p>For my mother."
    document = read(front + "".join(title.format(name) + PROSE for name in NAMES))
    assert [name for name in chapters(document) if f"# {name}" in document.text] == NAMES


@pytest.mark.parametrize(
    "entry", ["<p><a href='#c{0}'>Chapter {0}</a>", "<h3><a href='#c{0}'>Chapter {0}</a></h3>"]
)
def test_links_to_the_chapters_are_no_chapters(read, entry):
    contents = "".join(entry.format(number) for number in (1, 2))
    story = "".join(f"<h2 id=c{number}>Chapter {number}</h2>{PROSE}" for number in (1, 2))
    document = read(contents + story)
    assert (chapters(document), titles_of("scene", document)) == (["Chapter 1", "Chapter 2"], [])


@pytest.mark.parametrize("sign", ["<center>{}</center>", "<p><b>{}</b></p>"])
def test_signboards_lose_to_numbered_titles_that_look_like_prose(read, sign):
    titles = ["I. The Quay", "II. The Storm", "III. The Letter"]
    signs = [sign.format("No Entry"), "", sign.format("Closed for Winter")]
    markup = "".join(f"<p>{title}</p>{PROSE}{each}{PROSE}" for title, each in zip(titles, signs, strict=True))
    assert chapters(read(markup)) == titles


def test_emphasis_is_kept_only_when_asked_for(read):
    markup = "<p>The <i>Pequod </i>was <b>late</b>."
    assert read(markup).text == "The Pequod was late."
    assert read(markup, keep_emphasis=True).text == "The *Pequod* was **late**."
