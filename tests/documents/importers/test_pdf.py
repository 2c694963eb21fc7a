import pytest

from novels import PARAGRAPH, SENTENCE, chapters, titles_of
from printed_pages import LEFT, LETTER, PITCH, SIZE, TOP, WIDTH, Page, pdf_of
from tessera.documents.reading import read_document

FULL_LINE = "The ferry was late, and Mara waited on the wall for her dear"
NAMES = ["The Quay", "Who Goes There?", "1851"]
LABELS = ["Chapter 1", "Chapter 2", "Chapter 3"]


@pytest.fixture
def read(tmp_path):
    def call(*pages, bookmarks=()):
        (tmp_path / "a.pdf").write_bytes(pdf_of(*pages, bookmarks=bookmarks))
        return read_document(tmp_path / "a.pdf")

    return call


def paragraphs_in(document):
    return document.text.split("\n\n")


def chapter(*title, **look):
    return Page().title(*title, **look).paragraphs(PARAGRAPH, PARAGRAPH)


def test_paragraphs_are_told_by_their_indents(read):
    paragraphs = [PARAGRAPH, "“Late,” she said.", "“Yes.”", PARAGRAPH]
    assert paragraphs_in(read(Page().paragraphs(*paragraphs))) == paragraphs


def test_paragraphs_are_told_by_their_gaps(read):
    page = Page().lines(FULL_LINE, FULL_LINE + ".").gap().lines(FULL_LINE, "mother.")
    assert paragraphs_in(read(page)) == [f"{FULL_LINE} {FULL_LINE}.", f"{FULL_LINE} mother."]


@pytest.mark.parametrize(
    "furnish",
    [
        lambda page, number: page.foot(str(number)),
        lambda page, number: page.foot(f"Page {number} of 4"),
        lambda page, number: page.head(f"Writer / SALT / {number}", size=SIZE),
        lambda page, number: page.head("THE SALT YEAR" if number % 2 else "Ann Writer").foot(f"- {number} -"),
        lambda page, number: page.head(f"The Quay {number}" if number % 2 else f"{number} The Salt Year"),
    ],
    ids=["number", "of", "manuscript", "alternating", "numbered"],
)
def test_a_paragraph_runs_on_past_heads_and_page_numbers(read, furnish):
    words = ["mother", "father", "Aunt Jane", "brother"]
    pages = [
        Page().lines(f"{word} {FULL_LINE}"[:58] + "s", FULL_LINE, f"{FULL_LINE[:50]} {word}")
        for word in words
    ]
    expected = " ".join(text for page in pages for text, *_ in page.texts)
    document = read(*(furnish(page, number) for number, page in enumerate(pages, 1)))
    assert document.text == expected
    assert "page headers and footers" in document.remarks.left_out


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("won-", "derful", "wonderful"),
        ("har-", "pooneer", "harpooneer"),
        ("mother-", "in-law", "mother-in-law"),
        ("mother-in-", "law", "mother-in-law"),
        ("twenty-", "five", "twenty-five"),
        ("simple-", "witted", "simple-witted"),
        ("letter-sor-", "ter", "letter-sorter"),
        ("anti-", "French", "anti-French"),
        ("wait—", "no", "wait—no"),
    ],
)
def test_only_a_compound_keeps_its_hyphen(read, end, start, joined):
    page = Page().lines(f"{FULL_LINE[:47]} {end}", f"{start} and more.")
    assert read(page).text == f"{FULL_LINE[:47]} {joined} and more."


def test_a_book_that_divides_no_words_keeps_every_hyphen(read):
    pages = [Page().paragraphs(*[PARAGRAPH] * 9) for _ in range(5)]
    pages[-1].lines(f"{FULL_LINE[:47]} charnel-", "house.")
    assert read(*pages).text.endswith("charnel-house.")


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (
            ["그녀는 부두에서 오래", "기다렸다 그리고 배가 ", "들어왔다."],
            "그녀는 부두에서 오래 기다렸다 그리고 배가 들어왔다.",
        ),
        (
            ["기다렸다 배를 또 기다", "렸다 그리고 작은 배가 ", "들어왔다."],
            "기다렸다 배를 또 기다렸다 그리고 작은 배가 들어왔다.",
        ),
        (
            ["他在很久以前的那个1851", "年离开了家乡，他问她：", "“你还要等多久？”"],
            "他在很久以前的那个1851年离开了家乡，他问她：“你还要等多久？”",
        ),
    ],
    ids=["Korean broken at spaces", "Korean broken anywhere", "Chinese"],
)
def test_lines_are_joined_as_their_script_is_spaced(read, lines, text):
    assert read(Page().lines(*lines)).text == text


def test_the_room_between_two_scripts_is_no_space(read):
    page = Page().put("他在", LEFT, TOP).put("1851", LEFT + 16, TOP).put("年离开。", LEFT + 44, TOP)
    assert read(page).text == "他在1851年离开。"


@pytest.mark.parametrize(
    ("initial", "rest", "start"), [("M", "orning found", "Morning found"), ("I", "know", "I know")]
)
@pytest.mark.parametrize("drawn_first", [True, False])
def test_a_drop_cap_joins_its_line(read, initial, rest, start, drawn_first):
    page = Page().lines(f"{rest} {FULL_LINE[:47]}", FULL_LINE[:55], indent=4).lines(*[FULL_LINE] * 12)
    page.put(initial, LEFT, TOP - PITCH, size=30)
    if drawn_first:
        page.texts.insert(0, page.texts.pop())
    assert read(page).text == " ".join([start, FULL_LINE[:47], FULL_LINE[:55], *[FULL_LINE] * 12])


def test_footnotes_follow_their_paragraphs_however_alike_they_are(read):
    pages = []
    for number in "123":
        page = Page().paragraphs(PARAGRAPH).raised(number).paragraphs(SENTENCE)
        pages.append(page.put(f"{number} Ibid.", LEFT, 70, size=8).foot(number))
    expected = [each for n in "123" for each in (f"{PARAGRAPH}[{n}]", f"[{n}] Ibid.", SENTENCE)]
    assert paragraphs_in(read(*pages)) == expected


def test_a_footnote_runs_on_to_the_next_page(read):
    first = Page().paragraphs(PARAGRAPH).raised("1").put("1 The tide was", LEFT, 70, size=8)
    second = Page().paragraphs(SENTENCE).put("high that year.", LEFT, 70, size=8)
    assert paragraphs_in(read(first, second)) == [
        f"{PARAGRAPH}[1]",
        "[1] The tide was high that year.",
        SENTENCE,
    ]


@pytest.mark.parametrize("titles", [NAMES, LABELS, ["1", "2", "3"]], ids=["names", "labels", "numbers"])
@pytest.mark.parametrize(
    "look", [{}, {"size": SIZE}, {"size": SIZE, "bold": False}], ids=["large", "bold", "centred"]
)
def test_titles_are_known_by_their_look(read, titles, look):
    front = Page().title("The Salt Year", size=28).centred("A Novel").centred("by Ann Writer")
    pages = [front]
    for title in [*titles, "Acknowledgements"]:
        pages += [chapter(title, **look).paragraphs(*[PARAGRAPH] * 4), Page().paragraphs(PARAGRAPH)]
    document = read(*pages)
    assert chapters(document) == titles
    assert "A Novel\n\n" in document.text


def test_the_name_under_a_label_is_part_of_the_title(read):
    pages = (
        Page().title(label).title(name, size=13).paragraphs(PARAGRAPH)
        for label, name in zip(LABELS, NAMES, strict=True)
    )
    assert chapters(read(*pages)) == ["Chapter 1: The Quay", "Chapter 2: Who Goes There?", "Chapter 3: 1851"]


@pytest.mark.parametrize("titles", [NAMES, LABELS, ["1", "2", "3"]], ids=["names", "labels", "numbers"])
def test_a_bookmark_takes_its_title_and_nothing_more(read, titles):
    pages = [Page().lines(title).paragraphs(PARAGRAPH) for title in titles]
    document = read(*pages, bookmarks=[(title, page) for page, title in enumerate(titles)])
    assert paragraphs_in(document) == [each for title in titles for each in (f"# {title}", PARAGRAPH)]


def test_a_part_and_its_first_chapter_may_share_a_page(read):
    pages = [
        Page().title(part).title(name, size=13).paragraphs(PARAGRAPH)
        for part, name in [("Part One", "Ebb"), ("Part Two", "Flood")]
    ]
    document = read(*pages, bookmarks=[("Part One", 0), ("Ebb", 0), ("Part Two", 1), ("Flood", 1)])
    assert (titles_of("part", document), chapters(document)) == (["Part One", "Part Two"], ["Ebb", "Flood"])
    assert document.text.count("Ebb") == 1


def test_bookmarks_name_titles_that_are_wrapped_or_not_printed(read):
    pages = [chapter("The Quay and", "the Storm"), Page().paragraphs(PARAGRAPH), chapter("Acknowledgements")]
    document = read(pages[1], pages[0], pages[2], bookmarks=[("Night", 0), ("The Quay and the Storm", 1)])
    assert chapters(document) == ["Night", "The Quay and the Storm"]
    assert titles_of("other", document) == ["Acknowledgements"]


@pytest.mark.parametrize(
    "enter",
    [
        lambda page, title, number: page.lines(f"{title} {number}"),
        lambda page, title, number: page.lines(title.ljust(58, ".") + number),
        lambda page, title, number: page.row(title, "", number),
    ],
    ids=["space", "dots", "gap"],
)
@pytest.mark.parametrize("titles", [NAMES, LABELS], ids=["names", "labels"])
def test_the_contents_keep_their_lines_and_are_no_chapters(read, enter, titles):
    contents = Page().lines("Contents")
    for title, number in zip(titles, ["2", "9", "16"], strict=True):
        enter(contents, title, number)
    document = read(contents, *map(chapter, titles))
    assert paragraphs_in(document)[1:4] == [f"{titles[0]}\t2", f"{titles[1]}\t9", f"{titles[2]}\t16"]
    assert chapters(document) == titles


def test_a_table_keeps_its_rows_and_starts_nothing(read):
    pages = [chapter(name, size=SIZE) for name in NAMES]
    pages[1].rule().row("Boat", "Crew", bold=True).rule().row("Pequod", "30").rule().paragraphs(PARAGRAPH)
    document = read(*pages)
    assert "\n\nBoat\tCrew\n\nPequod\t30\n\n" in document.text
    assert (chapters(document), titles_of("scene", document)) == (NAMES, [])


def test_a_row_whose_cells_fill_their_columns_is_still_a_row(read):
    pages = [Page().lines(name).gap().paragraphs(*[PARAGRAPH] * 6) for name in NAMES]
    for page in pages:
        page.put("Boat", LEFT + 120, page.height).put("Tons", LEFT + 216, page.height).gap()
        page.lines("Good Hope of Hull 65", indent=20).gap().paragraphs(PARAGRAPH)
    document = read(*pages)
    assert "\n\nBoat\tTons\n\nGood Hope of Hull 65\n\n" in document.text
    assert chapters(document) == NAMES


def test_a_wrapped_title_in_plain_type_ends_at_the_next_indent(read):
    title = [
        "V. In Which Mrs. Hussey Explains at Some Length Why the Fish",
        "Chowder Was So Very Late and Who on Earth Was to Blame Again",
    ]
    page = Page().paragraphs(PARAGRAPH).lines(*title).paragraphs(PARAGRAPH)
    assert paragraphs_in(read(page)) == [PARAGRAPH, " ".join(title), PARAGRAPH]


def test_a_title_in_plain_type_does_not_join_a_full_line(read):
    page = Page().lines(FULL_LINE, FULL_LINE + ".", "Acknowledgements").paragraphs(PARAGRAPH)
    assert paragraphs_in(read(page)) == [f"{FULL_LINE} {FULL_LINE}.", "Acknowledgements", PARAGRAPH]


def test_a_justified_line_with_wide_spaces_is_no_row(read):
    page = Page().lines(FULL_LINE, FULL_LINE)
    page.put("circumnavigating", LEFT, page.height).put(
        "grandmother", LEFT + WIDTH - 11 * LETTER * SIZE, page.height
    )
    assert (
        read(page.gap().lines("Jane.")).text == f"{FULL_LINE} {FULL_LINE} circumnavigating grandmother Jane."
    )


def test_a_rule_between_paragraphs_is_a_scene_break(read):
    first = Page().paragraphs(PARAGRAPH).rule().paragraphs(SENTENCE)
    second = Page().rule().paragraphs(PARAGRAPH)
    assert paragraphs_in(read(first, second)) == [PARAGRAPH, "* * *", SENTENCE, "* * *", PARAGRAPH]


@pytest.mark.parametrize(
    "draw",
    [
        lambda page: page.stroke(LEFT, page.height + PITCH - 2, 100, 0.5),
        lambda page: page.stroke(LEFT, TOP + 30, WIDTH, 0.5),
        lambda page: page.stroke(LEFT, page.height - 40, 0.5, 40).rule(),
        lambda page: page.title("The Storm").rule(),
    ],
    ids=["underline", "head", "box", "title"],
)
def test_other_rules_are_no_scene_breaks(read, draw):
    assert "* * *" not in read(draw(Page().paragraphs(PARAGRAPH)).paragraphs(PARAGRAPH)).text


def test_pages_without_text_are_owned_up_to(read):
    document = read(Page().paragraphs(SENTENCE), Page())
    assert "1 of 2 pages, which has no text (blank or scanned)" in document.remarks.left_out
