"""The version of a manuscript that changes are measured against."""

from collections.abc import Sequence

from tessera.documents.editions import Changes, Edition, changes_between, signed
from tessera.documents.manuscript import Manuscript
from tessera.documents.outline import outline
from tessera.documents.structure.rulings import Ruling
from tessera.language import tr, tr_plural

_MOST_GONE_NAMED = 3


class EarlierDraft:
    """It is outlined when first wanted, on one thread at a time."""

    def __init__(self, manuscript: Manuscript, title: str = "") -> None:
        """Without a title, it is the document itself as it was opened."""
        self.title = title
        self._manuscript = manuscript
        self._edition: Edition | None = None
        self._corrections: Sequence[Ruling] = ()

    def changes_in(self, text: str, edition: Edition, corrections: Sequence[Ruling]) -> Changes | None:
        """None for the same text. The corrections hold for both, or a corrected chapter would seem new."""
        if text == self._manuscript.text or not edition.sections:
            return None
        if self._edition is None or corrections != self._corrections:
            self._edition = Edition(self._manuscript.text, outline(self._manuscript, corrections), edition)
            self._corrections = corrections
        changes = changes_between(self._edition, edition)
        return changes if changes.exist else None

    def summary(self, changes: Changes | None) -> str:
        if changes is None:
            return tr("No change from {draft}.").format(draft=self.title) if self.title else ""
        if self.title:
            message = tr_plural(
                "Against {draft}: {figure} word.", "Against {draft}: {figure} words.", abs(changes.words)
            )
        else:
            message = tr_plural(
                "Since it was opened: {figure} word.",
                "Since it was opened: {figure} words.",
                abs(changes.words),
            )
        sentences = [message.format(draft=self.title, figure=signed(changes.words))]
        if gone := [title.rstrip(".") for title in changes.gone if title]:
            titles = ", ".join(gone[:_MOST_GONE_NAMED])
            more = len(gone) - _MOST_GONE_NAMED
            message = tr("Gone: {titles} and {count:,} more.") if more > 0 else tr("Gone: {titles}.")
            sentences.append(message.format(titles=titles, count=more))
        return " ".join(sentences)
