"""One file being read: what is asked of its importer, and where that puts what it finds."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from tessera.documents.importers.blocks import Paragraph
from tessera.documents.importers.flow import Flow
from tessera.documents.limits import too_large
from tessera.documents.reading_options import ReadingOptions
from tessera.documents.remarks import Remarks
from tessera.errors import TesseraError
from tessera.language import tr


class Omission(Enum):
    """Something that many formats have, and that is no part of the text."""

    COMMENTS = auto()
    DELETED_TEXT = auto()
    HIDDEN_TEXT = auto()
    PICTURES = auto()
    OBJECTS = auto()
    EQUATIONS = auto()
    PAGE_HEADS = auto()
    READINGS = auto()
    SYMBOLS = auto()
    NUMBER_STYLES = auto()
    FIELD_NUMBERS = auto()
    SCRIPTS = auto()

    @property
    def label(self) -> str:
        labels = {
            Omission.COMMENTS: tr("comments"),
            Omission.DELETED_TEXT: tr("deleted text"),
            Omission.HIDDEN_TEXT: tr("hidden text"),
            Omission.PICTURES: tr("pictures"),
            Omission.OBJECTS: tr("embedded objects"),
            Omission.EQUATIONS: tr("equations"),
            Omission.PAGE_HEADS: tr("page headers and footers"),
            Omission.READINGS: tr("readings above words (ruby)"),
            Omission.SYMBOLS: tr("signs from symbol fonts"),
            Omission.NUMBER_STYLES: tr("the style of some automatic numbers, which are given in digits"),
            Omission.FIELD_NUMBERS: tr("automatic numbers that the file does not store"),
            Omission.SCRIPTS: tr("scripts"),
        }
        return labels[self]


@dataclass
class Extraction:
    name: str
    options: ReadingOptions
    progress: Callable[[float], object]

    def __post_init__(self) -> None:
        self.remarks = Remarks()
        self.body = self.new_flow()
        self._characters = 0
        self._omitted: set[Omission] = set()

    def new_flow(self) -> Flow:
        return Flow(self._count)

    def new_paragraph(self) -> Paragraph:
        return Paragraph(keep_emphasis=self.options.keep_emphasis)

    def omit(self, what: Omission) -> None:
        if what not in self._omitted:
            self._omitted.add(what)
            self.remarks.leave_out(what.label)

    def refusal(self, message: str) -> TesseraError:
        """The error for a whole sentence that has the placeholder {file}."""
        return TesseraError(message.format(file=self.name))

    def password_refusal(self) -> TesseraError:
        return self.refusal(tr("{file} is protected by a password. Save a copy without one, and open that."))

    def _count(self, characters: int) -> None:
        """Reading stops at the limit, before the memory is spent."""
        self._characters += characters
        if self._characters > self.options.limit:
            raise too_large(self.name, self.options.limit)
