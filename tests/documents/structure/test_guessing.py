"""Chapters in a text that marks none."""

import pytest

from novels import (
    LAYOUTS,
    LONG_TITLE,
    NAMES,
    PARAGRAPH,
    PROSE,
    SENTENCE,
    chapters,
    paragraphs,
    spaced,
    titles_of,
    unspaced,
    wrapped,
)
from tessera.storage.samples import book

LABELS = ["Chapter 1", "Chapter 2", "Chapter 3"]
NUMBERS = ["1", "2", "3"]
NUMBERED = ["1. The Quay", "2. The Storm", "3. The Letter"]
BARE = ["The Quay", "The Storm", "The Letter"]
in_every_layout = pytest.mark.parametrize("layout", LAYOUTS)
in_every_style = pytest.mark.parametrize(
    "titles", [LABELS, NUMBERS, NUMBERED, BARE], ids=lambda each: each[0]
)


@pytest.mark.parametrize(
    "titles",
    [
        ["7", "8"],
        ["1.", "2."],
        ["(1)", "(2)"],
        ["#1", "#2"],
        ["§ 1", "§ 2"],
        ["#Chapter 1", "#Chapter 2"],
        ["一、码头", "二、风暴"],
        ["I", "II", "III"],
        ["One", "Two"],
        ["01 The Quay", "02 The Storm"],
        ["1. The Quay", "2. The Storm"],
        ["II. The Quay", "III. The Letter"],
        ["I. The Quay.", "II. Who goes there?"],
        ["CHAPTER I.", "CHAPTER II."],
        ["Chapter Twenty-One", "Chapter Twenty-Two"],
        ["Chapter the First", "Chapter the Second"],
        ["Chapter 1. She arrives.", "Chapter 2. In which he leaves."],
        ["Chapter 1 (Mara)", "Chapter 2 (Reed)"],
        ["Chapter 1, The Quay", "Chapter 2, The Storm"],
        ["Chapter 1.The Quay", "Chapter 2.The Storm"],
        ["Chapter 12", "Chapter 12a", "Chapter 13"],
        ["Prologue", "Chapter 1", "Epilogue"],
        ["Erstes Kapitel", "Zweites Kapitel", "Einundzwanzigstes Kapitel"],
        ["1. Kapitel", "2. Kapitel"],
        ["Chapitre premier", "Chapitre deuxième", "Chapitre quatre-vingt-dix"],
        ["Chapitre Ier", "Chapitre II"],
        ["Chapitre 1er", "Chapitre 2"],
        ["Capítulo primero", "Capítulo segundo"],
        ["Глава первая", "Глава вторая"],
        ["第一百九十九章 渡口", "第两百章 风暴"],
        ["第一章渡口", "第二章你是谁？", "第三章 来了！"],
        ["【第一章】渡口", "【第二章】风暴"],
        ["第１話", "第２話"],
        ["一、渡口", "二、风暴"],
        ["제1장 나루", "제 2 장 폭풍"],
        ["1장 나루", "2장 폭풍"],
    ],
    ids=lambda titles: titles[0],
)
@pytest.mark.parametrize("layout", [spaced, unspaced])
def test_titles_are_known_by_how_they_read(titles, layout):
    assert chapters(layout(each for title in titles for each in (title, SENTENCE))) == titles


@pytest.mark.parametrize(
    "dress",
    [
        "**{}**",
        "__{}__",
        "*{}*",
        "***{}***",
        "=== {} ===",
        "- {} -",
        "~ {} ~",
        "      {}",
        "<center><b>{}</b></center>",
    ],
)
@pytest.mark.parametrize("titles", [LABELS, NUMBERS], ids=["labels", "numbers"])
def test_a_title_may_be_dressed_up(dress, titles):
    assert chapters(spaced(paragraphs(map(dress.format, titles)))) == titles


def test_two_bold_labels_are_enough_however_short_their_chapters():
    assert chapters(spaced(["**Chapter 1**", SENTENCE, "**Chapter 2**", SENTENCE])) == LABELS[:2]


@in_every_layout
@pytest.mark.parametrize("dress", [str, str.upper, "**{}**".format], ids=["plain", "capitals", "bold"])
def test_a_name_may_be_a_question_a_year_or_long(layout, dress):
    front = ["The Salt Year", "A. Writer", "For my mother, who waited."]
    text = layout([*front, *paragraphs(map(dress, NAMES)), "Acknowledgements", "Thanks to all."])
    assert chapters(text) == [dress(name).strip("*") for name in NAMES]


@pytest.mark.parametrize(
    "titles",
    [
        ["1914", "1851", "1852", "2003"],
        ["Day 1", "Day 2", "Day 3"],
        ["Första kapitlet", "Andra kapitlet", "Tredje kapitlet"],
        ["1. The quay.", "2. In which he leaves.", "3. A long night."],
    ],
    ids=lambda titles: titles[0],
)
def test_doubtful_titles_are_believed_where_they_open_whole_chapters(titles):
    assert chapters(spaced(paragraphs(titles))) == titles
    assert chapters(spaced(each for title in titles for each in (title, SENTENCE))) == []


def test_the_numbers_of_scenes_or_pages_lose_to_those_of_chapters():
    scenes = [each for number in range(1, 6) for each in (str(number), PARAGRAPH)]
    assert chapters(spaced(paragraphs(["I", "II", "III"], scenes))) == ["I", "II", "III"]
    pages = [each for number in range(1, 10) for each in (PARAGRAPH, str(number), PARAGRAPH)]
    text = spaced([NUMBERED[0], *pages[:9], NUMBERED[1], *pages[9:18], NUMBERED[2], *pages[18:]])
    assert chapters(text) == NUMBERED


def test_a_name_may_stand_directly_above_its_text():
    assert chapters(spaced(f"{title}\n{spaced(PROSE).strip()}" for title in BARE)) == BARE


def test_names_with_more_room_above_them_are_preferred():
    text = spaced(paragraphs([f"\n\n{title}" for title in BARE], inside=["Closed for the winter"]))
    assert chapters(text) == BARE


@in_every_layout
def test_a_dateline_under_a_name_is_not_the_title(layout):
    text = layout(each for title in BARE for each in (title, "London, 1851", *PROSE))
    assert chapters(text) == BARE


@in_every_layout
def test_a_label_and_a_name_make_one_title(layout):
    names = ["The Quay", "Who Goes There?", LONG_TITLE]
    text = layout(each for label, name in zip(LABELS, names, strict=True) for each in (label, name, *PROSE))
    assert chapters(text) == [f"{label}: {name}" for label, name in zip(LABELS, names, strict=True)]


@pytest.mark.parametrize("start", ["Chapter 2: ", "2. "])
def test_a_wrapped_title_is_read_whole(start):
    titles = [start.replace("2", "1") + "The Quay", start + LONG_TITLE]
    assert chapters(wrapped(paragraphs(titles))) == titles


@in_every_layout
@in_every_style
@pytest.mark.parametrize(
    "inside",
    [
        ["Chapter one of her life was over, she thought."],
        ["Chapter 2 was the one that he had never read."],
        ["Chapter Eleven. That was what the lawyer said."],
        ["Part two of the plan was harder."],
        ["“Chapter 2,” he read."],
        ["One.", "Two.", "Three."],
        ["I.", "She could not go on."],
        ["Her rules were these:", "1. Never run", "2. Never look back", "3. Keep dry"],
        ["1. Salt", "2. Rope", "3. Tar", "4. Lamp oil"],
        ["- Chapter 4", "- Chapter 5"],
        ["Boat", "Crew", "Pequod", "30"],
        ["Boat\nMaster\nTons\nPetrel\nReed\n40\nGood Hope\nTobias\n65"],
        ["•\tPart One", "•\tChapter 4"],
        ["  Boat     Crew\n  -------- ------\n  Pequod   30"],
        ["| Boat | Crew |\n|---|---|\n| Pequod | 30 |"],
        ["Yours ever,", "Mara Reed"],
        ["The wind is in the west\nThe boats are on the sand\nAnd all the gulls at rest\nHave come to land."],
        ["Notes", "She had none."],
    ],
    ids=lambda lines: lines[0][:20].strip(),
)
def test_what_a_story_holds_is_no_chapter(layout, titles, inside):
    assert chapters(layout(paragraphs(titles, inside))) == titles


@in_every_layout
@in_every_style
@pytest.mark.parametrize("entry", ["{}", "{} ..... {}", "{}\t{}", "{} {}", "- {}", "- [{}](#c{})"])
@pytest.mark.parametrize("heading", [[], ["Contents"]], ids=["untitled", "titled"])
def test_contents_are_no_chapters(layout, titles, entry, heading):
    contents = "\n".join(entry.format(title, 9 * place + 3) for place, title in enumerate(titles))
    assert chapters(layout(["The Salt Year", *heading, contents, *paragraphs(titles)])) == titles


@in_every_layout
def test_contents_with_summaries_are_no_chapters(layout):
    contents = [each for label in LABELS for each in (label, "She waits for a boat.")]
    assert chapters(layout(["Contents", *contents, *paragraphs(LABELS)])) == LABELS


@in_every_layout
def test_a_prologue_in_the_contents_is_no_chapter(layout):
    titles = ["Prologue", *LABELS, "Epilogue"]
    assert chapters(layout(["Contents", *titles, *paragraphs(titles)])) == titles


@in_every_style
@pytest.mark.parametrize(
    "head", ["THE SALT YEAR", "The Salt Year", "{page} THE SALT YEAR", "Writer / Salt / {page}", "{title}"]
)
def test_running_heads_are_no_chapters(titles, head):
    pages = []
    for title in titles:
        pages.append(spaced([title, *PROSE]))
        for _ in range(3):
            pages.append(spaced([head.format(page=len(pages) + 4, title=title), *PROSE]))
    assert chapters(unspaced(pages)) == titles


def test_page_numbers_in_mid_sentence_are_no_chapters():
    pages = (
        f"{PARAGRAPH} She turned to the man who was standing\n\n{page}\n\nbeside her." for page in range(1, 9)
    )
    assert chapters(spaced(pages)) == []


@in_every_layout
def test_a_story_without_titles_has_no_chapters(layout):
    rules = ["1. Never run.", PARAGRAPH, "2. Never look back.", PARAGRAPH]
    assert chapters(layout([*PROSE * 3, *rules, *PROSE * 3])) == []


@in_every_layout
@pytest.mark.parametrize("titles", [LABELS, NUMBERS, BARE], ids=lambda each: each[0])
def test_each_part_may_count_from_one(layout, titles):
    text = layout(["Part One", *paragraphs(titles), "Part Two", *paragraphs(titles)])
    assert (titles_of("part", text), chapters(text)) == (["Part One", "Part Two"], titles * 2)


def test_a_stray_number_in_each_part_is_no_numbering():
    one = ["Part One", *paragraphs(BARE), "The door bore a number.", "30", "It was brass."]
    two = ["Part Two", *paragraphs(["The Wreck", "Home"]), "Another was lit.", "12", "Nobody came."]
    assert chapters(unspaced(one + two)) == [*BARE, "The Wreck", "Home"]


def test_numbers_within_labelled_chapters_are_no_chapters():
    assert chapters(spaced(paragraphs(LABELS, inside=["1", PARAGRAPH, "2"]))) == LABELS


def test_a_name_may_come_again_as_a_narrator_does():
    narrators = ["MARA", "REED", "MARA", "REED", "MARA", "REED"]
    assert chapters(spaced(paragraphs(narrators))) == narrators


@pytest.mark.parametrize("layout", [spaced, wrapped])
def test_moby_dick(layout):
    found = chapters(layout(filter(None, book().split("\n"))))
    assert [title.split(".")[0] for title in found[:-1]] == [f"CHAPTER {number}" for number in range(1, 136)]
    assert found[-1].startswith("Epilogue")


@in_every_layout
@pytest.mark.parametrize(
    "titles",
    [
        ["3 May 1851", "9 May 1851", "30 June 1851"],
        ["The Quay", "Seven", "3 Boats", "The Letter"],
        ["THE QUAY.", "THE STORM.", "THE LETTER."],
    ],
    ids=lambda titles: titles[0],
)
def test_a_name_may_start_with_a_number_or_end_in_a_stop(layout, titles):
    assert chapters(layout(paragraphs(titles))) == titles


@pytest.mark.parametrize("titles", [BARE, [title.upper() for title in BARE]], ids=["plain", "capitals"])
def test_a_shout_is_no_title(titles):
    text = spaced([*paragraphs(titles[:1], inside=["STOP."]), *paragraphs(titles[1:])])
    assert chapters(text) == titles


@pytest.mark.parametrize("dress", ["<h2>{}</h2>", "#\xa0{}", "#\u3000{}"])
def test_a_heading_may_be_html_or_have_another_space(dress):
    assert chapters(spaced(paragraphs(map(dress.format, BARE)))) == BARE


def test_prose_that_wraps_before_a_number_has_no_titles():
    dated = "Old Tobias carried the log down to the quay on the morning of May\n12. Nobody saw him go."
    assert chapters(wrapped(paragraphs([dated] * 4))) == []
