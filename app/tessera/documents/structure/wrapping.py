"""In hard-wrapped text every line is short. This leaves the ones that may be titles."""

from collections.abc import Iterator
from itertools import pairwise

from tessera.documents.structure.lines import LONGEST_WRAPPED, SHORTEST_WRAPPED, TextLine
from tessera.documents.structure.titles import (
    TitleForm,
    is_capitalised,
    plain_title,
    read_title,
    reads_as_sentence,
)

# A text is wrapped if more than this share of its short lines go on with a sentence.
_LEAST_CONTINUING = 0.05
_MOST_TITLE_LINES = 3


def unwrapped(lines: list[TextLine]) -> list[TextLine]:
    """A wrapped title becomes one line, and the lines of wrapped prose are dropped."""
    continuing = sum(below.text[0].islower() and _is_cut_off(line, below) for line, below in pairwise(lines))
    if continuing <= len(lines) * _LEAST_CONTINUING:
        return lines
    return [line for run in _runs(lines) if (line := _possible_title(run))]


def _runs(lines: list[TextLine]) -> Iterator[list[TextLine]]:
    run = lines[:1]
    for line, below in pairwise(lines):
        if not _runs_on(line, below):
            yield run
            run = []
        run.append(below)
    yield run


def _runs_on(line: TextLine, below: TextLine) -> bool:
    """A long entry of the contents does not run on into the next."""
    if not _is_cut_off(line, below):
        return False
    form = read_title(below.text).form
    if below.text[0].islower() or form is TitleForm.NAME:
        return True
    # Prose may wrap just before a number: "on the morning of May", "12. Then".
    is_prose = read_title(line.text).form is TitleForm.NAME and not is_capitalised(line.text)
    return is_prose and form in (TitleForm.NUMBER, TitleForm.NUMBERED)


def _is_cut_off(line: TextLine, below: TextLine) -> bool:
    is_full = SHORTEST_WRAPPED <= len(line.text) <= LONGEST_WRAPPED
    is_unfinished = line.text[-1].isalnum() or line.text[-1] in ",;-"
    return is_full and is_unfinished and below.start == line.end + 1


def _possible_title(run: list[TextLine]) -> TextLine | None:
    first = run[0]
    if len(run) == 1:
        return first
    if len(run) <= _MOST_TITLE_LINES:
        whole = TextLine(" ".join(line.text for line in run), first.start, run[-1].end)
        if not reads_as_sentence(plain_title(whole.text)):
            return whole
    # A numbered title may stand directly above its text, or be a sentence itself.
    reading = read_title(first.text)
    if reading.form is TitleForm.CHAPTER or (reading.number is not None and run[1].text[0].isupper()):
        return first
    return None
