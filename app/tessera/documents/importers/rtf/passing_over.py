"""Groups that are no part of the text, and what has to be said of leaving each out."""

from collections.abc import Iterable

from tessera.documents.importers.extraction import Extraction, Omission
from tessera.documents.importers.rtf.story import RtfStory
from tessera.documents.importers.rtf.tokens import TEXT, RtfToken

_OMITTED = {
    "annotation": Omission.COMMENTS,
    "NeXTGraphic": Omission.PICTURES,
    "object": Omission.OBJECTS,
    "mmath": Omission.EQUATIONS,
}
_PAGE_HEADS = frozenset(f"{edge}{pages}" for edge in ("header", "footer") for pages in ("", "l", "r", "f"))
# A picture, or one of a shape's properties.
_DRAWINGS = frozenset(("pict", "shppict", "sp"))
# Settings, index entries, and second copies for old programs.
_SILENT = frozenset(
    """info colortbl listtable listoverridetable revtbl filetbl shprslt nonshppict nonesttables pn xe tc
    ftnsep ftnsepc ftncn aftnsep aftnsepc aftncn bkmkstart bkmkend atnid atnauthor""".split()  # noqa: SIM905
)
GROUPS_TO_PASS_OVER = frozenset((*_OMITTED, *_PAGE_HEADS, *_DRAWINGS, *_SILENT))

_RULE_PROPERTY = b"fHorizRule"
_WORD_ART_PROPERTY = b"gtextUNICODE"
_LONGEST_PROPERTY = 20


def pass_over(word: str, group: Iterable[RtfToken], story: RtfStory, out: Extraction) -> None:
    """Read to the end of the group that `word` opens."""
    inner_words = {word}
    texts = set()
    for token in group:
        inner_words.add(token.word)
        if token.word == TEXT and (text := token.data[:_LONGEST_PROPERTY].strip()):
            texts.add(text)
    if word in _OMITTED:
        out.omit(_OMITTED[word])
    elif word in _PAGE_HEADS and (texts or inner_words & {"u", "chpgn"}):
        out.omit(Omission.PAGE_HEADS)
    elif word in _DRAWINGS and _RULE_PROPERTY in texts:
        story.has_rule = True
    elif word in _DRAWINGS and _WORD_ART_PROPERTY in texts:
        out.omit(Omission.OBJECTS)
    elif word in _DRAWINGS and "pict" in inner_words:
        out.omit(Omission.PICTURES)
