"""The outline of a text that marks its headings, and the writer's corrections to it."""

from itertools import pairwise

import pytest

from novels import PARAGRAPH, PROSE, SENTENCE, chapters, paragraphs, spaced, titles_of, wrapped
from tessera.documents.manuscript import Manuscript, joined
from tessera.documents.outline import outline
from tessera.documents.structure.rulings import rulings_for
from tessera.documents.structure.sections import SectionKind


def drawn(manuscript, corrections=()):
    """Each section as its kind and title, indented by its depth."""
    return [
        f"{'  ' * each.depth}{each.kind} {each.title}".rstrip() for each in outline(manuscript, corrections)
    ]


def drawn_with_prose(*headings):
    return drawn(Manuscript(spaced(paragraphs(headings))))


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        (["# The Quay", "# The Storm"], ["chapter The Quay", "chapter The Storm"]),
        (["The Quay\n========", "The Storm\n========="], ["chapter The Quay", "chapter The Storm"]),
        (["## **The Quay** ##", "## The Storm {#storm}"], ["chapter The Quay", "chapter The Storm"]),
        (
            ["# The Salt Year", "## Quay", "## Storm"],
            ["other The Salt Year", "chapter Quay", "chapter Storm"],
        ),
        (
            ["# Part One", "## Quay", "# Part Two", "## Storm"],
            ["part Part One", "  chapter Quay", "part Part Two", "  chapter Storm"],
        ),
        (
            ["# Ebb", "## Chapter 1", "# Flood", "## Chapter 2"],
            ["part Ebb", "  chapter Chapter 1", "part Flood", "  chapter Chapter 2"],
        ),
        (
            ["# Quay", "## Dawn", "## Dusk", "# Storm"],
            ["chapter Quay", "  scene Dawn", "  scene Dusk", "chapter Storm"],
        ),
        (
            ["# Preface", "# Prologue", "# Quay", "# Epilogue", "# About the Author"],
            [
                "other Preface",
                "chapter Prologue",
                "chapter Quay",
                "chapter Epilogue",
                "other About the Author",
            ],
        ),
        (
            ["# Prologue", "# Foreword", "# Quay", "# Cover", "# Storm"],
            ["chapter Prologue", "other Foreword", "chapter Quay", "chapter Cover", "chapter Storm"],
        ),
        (["# Chapter 1", "Chapter 2", "# Chapter 3"], [f"chapter Chapter {n}" for n in (1, 2, 3)]),
        (["# Chapter 1\n\n## The Quay", "# Chapter 2"], ["chapter Chapter 1: The Quay", "chapter Chapter 2"]),
        (
            ["# Chapter 1", "# 1851", "# Chapter 3"],
            ["chapter Chapter 1", "chapter 1851", "chapter Chapter 3"],
        ),
    ],
)
def test_headings_get_their_kinds(headings, expected):
    assert drawn_with_prose(*headings) == expected


def test_a_title_page_with_a_heading_is_no_chapter():
    text = spaced(["# The Salt Year", "by A. Writer", *paragraphs(["# The Quay", "# The Storm"])])
    assert chapters(text) == ["The Quay", "The Storm"]


@pytest.mark.parametrize(
    "hidden",
    ["```\n# Code\n```", "````\n```\n# Code\n````", "<!--\n# Cut\n-->", "%%\n# Cut\n%%", "#tag"],
)
def test_code_and_comments_hold_no_headings(hidden):
    assert chapters(spaced(paragraphs(["# Quay", "# Storm"], [hidden]))) == ["Quay", "Storm"]


@pytest.mark.parametrize(
    "rule", ["* * *", "***", "---", "- - -", "#", "\\* \\* \\*", "⁂", "~~~", "--- --- ---"]
)
def test_a_rule_starts_a_scene(rule):
    text = spaced(paragraphs(["# Quay", "# Storm"], [rule]))
    assert titles_of("scene", text) == ["The ferry was late, and Mara…"] * 2
    assert chapters(text) == ["Quay", "Storm"]


def test_dashes_directly_under_a_sentence_start_a_scene():
    text = spaced(["# Quay", f"{SENTENCE}\n---\nNight came."])
    assert drawn(Manuscript(text)) == ["chapter Quay", "  scene Night came.…"]


@pytest.mark.parametrize(
    "table",
    [
        "  Boat     Crew\n  -------- ------\n  Pequod   30",
        "---------------\nBoat     Crew\n-------- ------\nPequod   30\n---------------",
        "+--------+------+\n| Boat   | Crew |\n+========+======+\n| Pequod | 30   |\n+--------+------+",
        "| Boat | Crew |\n|---|---|\n| Pequod | 30 |",
    ],
    ids=["simple", "ruled", "grid", "pipes"],
)
def test_a_table_starts_no_section(table):
    assert drawn(Manuscript(wrapped(paragraphs(["# Quay"], [table])))) == ["chapter Quay"]


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("<rules>\nBe brief.\n</rules>", ["other <rules>"]),
        ("Edit this.\n<rules>Be brief.</rules>\nBegin now.", ["other", "other <rules>", "other Begin now.…"]),
        (
            '<examples>\n  <example n="1">\nA.\n  </example>\n  <example>B.</example>\n</examples>',
            ["other <examples>", "  other <example>", "  other <example>"],
        ),
        ("Obey the <rules> tag.\n\n<rules>\nBe brief.\n</rules>", ["other", "other <rules>"]),
        ("<rules>\n1. Be brief\n2. Be kind\n</rules>", ["other <rules>"]),
        (
            "<draft>\n# Quay\nA.\n# Storm\nB.\n</draft>",
            ["other <draft>", "  chapter Quay", "  chapter Storm"],
        ),
        ("<rules>\nNever closed.", []),
        ("<div>\nOnly layout.\n</div>", []),
        ("```\n<rules>\nAn example.\n</rules>\n```", []),
    ],
)
def test_a_prompt_is_outlined_by_its_tags(prompt, expected):
    assert drawn(Manuscript(prompt)) == expected


def test_files_hold_their_chapters_and_front_matter_holds_none():
    files = {
        f"{name}.md": Manuscript(f"---\ntitle: x\n---\n\n# {name}\n\n{PARAGRAPH}")
        for name in ("Quay", "Storm")
    }
    assert drawn(joined(files)) == ["file Quay.md", "  chapter Quay", "file Storm.md", "  chapter Storm"]


def test_the_sections_cover_the_text():
    text = spaced(["For my mother.", *paragraphs(["Chapter 1", "Chapter 2"], ["* * *"])])
    sections = outline(Manuscript(text))
    assert (sections[0].start, sections[-1].end) == (0, len(text))
    assert all(one.end == other.start for one, other in pairwise(sections))


def test_a_correction_changes_one_line_and_outlasts_edits():
    text = spaced([*paragraphs(["Chapter 1", "Chapter 2"]), "Years later", *PROSE])
    corrections = rulings_for(text, {text.index("Chapter 2"): None, text.index("Years"): SectionKind.CHAPTER})
    edited = Manuscript(text.replace("Chapter 1", "Chapter 1\n\nA new opening."))
    assert drawn(edited, corrections) == ["chapter Chapter 1", "chapter Years later"]


def test_thousands_of_chapters_are_all_outlined():
    assert len(outline(Manuscript("# A\n\nWords.\n\n" * 6000))) == 6000
