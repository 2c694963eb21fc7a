import pytest

from tessera.documents.manuscript import Manuscript, joined
from tessera.quoting.dividing import portions_of
from tessera.quoting.plan import Plan
from tessera.quoting.structure import Structure
from tessera.storage.jobs import Division

BOOK = """The Salt Year

# Part One

## Chapter 1

Late.

* * *

Night.

# Part Two

## Chapter 2

Storm.

# Acknowledgements

Thanks.
"""


def portions(manuscript, division=Division.CHAPTER, **choices):
    structure = Structure(manuscript)
    plan = Plan(division=division, **choices)
    return {
        each.title: " ".join(each.text.split())
        for each in portions_of(structure, structure.draft(plan), plan)
    }


def test_a_little_text_outside_the_chapters_goes_with_one():
    assert portions(Manuscript(BOOK)) == {
        "Chapter 1": "The Salt Year # Part One ## Chapter 1 Late. * * * Night.",
        "Chapter 2": "# Part Two ## Chapter 2 Storm. # Acknowledgements Thanks.",
    }


def test_a_long_foreword_has_a_request_of_its_own():
    book = "# Foreword\n\n" + "I owe this book to many. " * 200 + BOOK.removeprefix("The Salt Year")
    assert list(portions(Manuscript(book))) == ["Foreword", "Chapter 1", "Chapter 2"]


def test_an_unticked_chapter_makes_no_request():
    unticked = frozenset({"1 Chapter 2", "1 Acknowledgements", "1 Part Two", "1 "})
    assert portions(Manuscript(BOOK), unticked=unticked, skip_headings=True) == {
        "Chapter 1": "Late. * * * Night."
    }


@pytest.mark.parametrize(
    ("division", "titles"),
    [(Division.CHAPTER, ["Chapter 1", "Chapter 2", "b.txt"]), (Division.FILE, ["a.md", "b.txt"])],
)
def test_a_file_without_a_heading_is_a_chapter_and_an_empty_one_is_nothing(division, titles):
    folder = joined({"a.md": Manuscript(BOOK), "b.txt": Manuscript("Fog."), "c.txt": Manuscript("")})
    assert list(portions(folder, division)) == titles
