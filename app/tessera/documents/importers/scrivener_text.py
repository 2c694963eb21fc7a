"""One text of a Scrivener project: RTF with Scrivener's own marks in it, and a file of comments."""

import re
from functools import partial
from itertools import count
from xml.etree.ElementTree import Element

from tessera.documents.importers.blocks import Block, as_aside, as_note, note_mark
from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.rtf.reader import read_rtf

# Where a style starts and ends, and where Scrivener 2 preserves formatting.
_STYLE_MARK = re.compile(rb"<!?\$Scr(?:_\w+::\d+|KeepWithNext\w*)>|\\\{\\\\Scrv_ps=|\\\\end_Scrv_ps\\\}")
_PICTURE_LINK = re.compile(r"\{\$SCRImageLink[^{}]*\}")
# These can reach over several paragraphs, which are joined with this while they are looked for.
_PARAGRAPH_END = "\0"
_ANNOTATION = re.compile(r"\{\\Scrv_annot(?:(?!\\Scrv_annot).)*?\\end_Scrv_annot\}", re.DOTALL)
_INLINE_NOTE = re.compile(r"\{\\Scrv_fn=((?:(?!\\Scrv_fn).)*?)\\end_Scrv_fn\}", re.DOTALL)
_COMMENT_LINK = "scrivcmt://"


class ScrivenerTexts:
    """Footnotes count on from one text to the next."""

    def __init__(self, out: Extraction) -> None:
        self._out = out
        self._note_numbers = count(1)

    def read(self, rtf: bytes, comments: Element) -> list[Block]:
        by_id = {comment.get("ID", ""): comment for comment in comments}
        blocks = self._blocks_of(rtf, by_id)
        text = _PARAGRAPH_END.join(block.text for block in blocks)
        text = self._without(_PICTURE_LINK, Omission.PICTURES, text)
        text = self._without(_ANNOTATION, Omission.COMMENTS, text)
        text = _INLINE_NOTE.sub(_in_one_paragraph, text)
        for block, own_text in zip(blocks, text.split(_PARAGRAPH_END), strict=False):
            notes: list[Block] = []
            block.text = _INLINE_NOTE.sub(partial(self._move_note, notes), own_text)
            block.asides += tuple(notes)
        return [block for block in blocks if block.text.strip() or block.asides]

    def _blocks_of(self, rtf: bytes, comments: dict[str, Element]) -> list[Block]:
        flow = self._out.new_flow()
        if rtf.strip():
            # An empty group takes a mark's place, so that the words do not run into a control word.
            read_rtf(_STYLE_MARK.sub(b"{}", rtf), self._out, flow, partial(self._text_after_link, comments))
        return flow.blocks

    def _text_after_link(self, comments: dict[str, Element], link: str) -> str:
        """A linked footnote is written as an inline one, so that both kinds are numbered in order."""
        comment = comments.pop(link.removeprefix(_COMMENT_LINK), None)
        if comment is None:
            return ""
        if comment.get("Footnote") != "Yes":
            self._out.omit(Omission.COMMENTS)
            return ""
        note = as_aside(self._blocks_of((comment.text or "").encode(), {}))
        return f"{{\\Scrv_fn={note.text}\\end_Scrv_fn}}"

    def _without(self, mark: re.Pattern[str], what: Omission, text: str) -> str:
        text, found = mark.subn(_paragraph_ends_in, text)
        if found:
            self._out.omit(what)
        return text

    def _move_note(self, notes: list[Block], note: re.Match[str]) -> str:
        number = str(next(self._note_numbers))
        notes.append(as_note(number, [Block(note[1])]))
        return note_mark(number)


def _paragraph_ends_in(mark: re.Match[str]) -> str:
    """They have to stay, so that each paragraph gets its own text back."""
    return _PARAGRAPH_END * mark[0].count(_PARAGRAPH_END)


def _in_one_paragraph(note: re.Match[str]) -> str:
    return note[0].replace(_PARAGRAPH_END, "\n\n") + _paragraph_ends_in(note)
