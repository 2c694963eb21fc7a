import pytest

from tessera.documents.earlier_draft import EarlierDraft
from tessera.documents.editions import Edition
from tessera.documents.manuscript import Manuscript
from tessera.documents.outline import outline
from tessera.quoting.ticks import all_but_changed, carried_over

QUAY = "The ferry was late again that day. She waited on the harbour wall."
STORM = "The wind rose shortly after midnight. Nobody in the house could sleep."
LETTER = "A letter came with the morning boat. It had been opened already."
FOG = "Fog lay over the island for a week. The gulls stayed on the roofs."


def numbered(*chapters):
    return "".join(f"# Chapter {number}\n\n{text}\n\n" for number, text in enumerate(chapters, 1))


def edition(text):
    return Edition(text, outline(Manuscript(text)))


def changes(before, after):
    return EarlierDraft(Manuscript(before)).changes_in(after, edition(after), ())


@pytest.mark.parametrize(
    ("after", "figures", "gone"),
    [
        (numbered(QUAY, STORM + " It blew hard.", LETTER), ["", "+3", ""], []),
        (numbered(QUAY, STORM.replace("wind", "gale"), LETTER.replace(" already", "")), ["", "±0", "−1"], []),
        (numbered(QUAY, FOG, STORM, LETTER), ["", "new", "", ""], []),
        (numbered(QUAY, LETTER), ["", ""], ["Chapter 2"]),
        (numbered(LETTER, QUAY, STORM + " So."), ["", "", "+1"], []),
        (numbered(QUAY, FOG, LETTER), ["", "+2", ""], []),
    ],
    ids=["longer", "reworded", "inserted", "deleted", "moved", "rewritten"],
)
def test_a_chapter_is_known_by_its_words_whatever_its_number(after, figures, gone):
    found = changes(numbered(QUAY, STORM, LETTER), after)
    assert ([change.figure for change in found.sections], found.gone) == (figures, gone)


def test_the_same_text_has_no_changes():
    assert changes(numbered(QUAY, STORM), numbered(QUAY, STORM)) is None


def test_the_summary_names_the_other_draft_and_what_has_gone():
    earlier = EarlierDraft(Manuscript(numbered(QUAY, STORM, LETTER)), "june.docx")
    after = numbered(QUAY, LETTER)
    summary = earlier.summary(earlier.changes_in(after, edition(after), ()))
    assert summary == "Against june.docx: −14 words. Gone: Chapter 2."


@pytest.mark.parametrize(
    ("after", "unticked"),
    [
        (numbered(QUAY, FOG, STORM, LETTER), {"1 Chapter 3"}),
        (numbered(STORM, LETTER), {"1 Chapter 1"}),
        (numbered(QUAY, LETTER), set()),
        (numbered(QUAY, STORM, LETTER).replace("Chapter 2", "Chapter 2: Wind"), {"1 Chapter 2: Wind"}),
    ],
)
def test_a_tick_stays_with_its_chapter(after, unticked):
    before = edition(numbered(QUAY, STORM, LETTER))
    assert carried_over(frozenset({"1 Chapter 2"}), before, edition(after)) == unticked


def test_a_tick_outlasts_the_deletion_of_its_chapter_and_the_undo():
    whole = edition(f"# Quay\n\n{QUAY}\n\n# Storm\n\n{STORM}\n\n# Letter\n\n{LETTER}")
    without = edition(f"# Quay\n\n{QUAY}\n\n# Letter\n\n{LETTER}")
    assert carried_over(carried_over(frozenset({"1 Storm"}), whole, without), without, whole) == {"1 Storm"}


def test_a_stored_tick_finds_a_title_that_has_since_got_its_number():
    now = edition(f"# Chapter 1 The Quay\n\n{QUAY}\n\n# Chapter 2 The Storm\n\n{STORM}")
    assert carried_over(frozenset({"1 The Storm"}), None, now) == {"1 Chapter 2 The Storm"}


def test_a_changed_scene_ticks_its_whole_chapter_and_no_other():
    before = f"# Part One\n\n## Chapter 1\n\n{QUAY}\n\n* * *\n\n{FOG}\n\n## Chapter 2\n\n{STORM}"
    after = before.replace("a week", "a whole week")
    assert all_but_changed(edition(after).sections, changes(before, after)) == {"1 Chapter 2"}
