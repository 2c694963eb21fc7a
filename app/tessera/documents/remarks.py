"""What a reader has to own up to: whatever it left out, could not read, or guessed."""

from dataclasses import dataclass, field, replace
from pathlib import PurePath

from tessera.documents.text_format import TextFormat
from tessera.language import tr, tr_plural


@dataclass
class Remarks:
    # Kinds of thing, such as "comments", each once.
    left_out: list[str] = field(default_factory=list)
    # A folder's files: the names of those in no format that Tessera reads, and a message for each
    # that should have been readable.
    passed_over: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    # The name of the encoding that was guessed, by the file's name.
    guesses: dict[str, str] = field(default_factory=dict)

    @property
    def are_doubts(self) -> bool:
        """Whether some of the writer's own words may be missing or garbled."""
        return bool(self.passed_over or self.skipped or self.guesses)

    @property
    def exist(self) -> bool:
        return bool(self.left_out) or self.are_doubts

    def leave_out(self, what: str) -> None:
        if what not in self.left_out:
            self.left_out.append(what)

    def note_format(self, file: str, text_format: TextFormat) -> None:
        if text_format.guessed:
            self.guesses[file] = text_format.encoding_name

    def add(self, other: "Remarks") -> None:
        for what in other.left_out:
            self.leave_out(what)
        self.passed_over += other.passed_over
        self.skipped += other.skipped
        self.guesses |= other.guesses

    def without_skipped(self) -> "Remarks":
        return replace(self, skipped=[])

    def sentences(self, how_to_change_encoding: str, most_files: int | None = None) -> list[str]:
        """Past `most_files` of a kind, the rest are only counted."""
        sentences = []
        if self.left_out:
            sentences.append(tr("Left out: {things}.").format(things=", ".join(self.left_out)))
        if self.passed_over:
            message = tr("Not read, as Tessera does not know the format: {files}.")
            sentences.append(message.format(files=_listed(self.passed_over, most_files)))
        if self.skipped:
            sentences.append(tr("Files skipped: {count:,}.").format(count=len(self.skipped)))
            sentences += self.skipped[:most_files]
        for encoding in dict.fromkeys(self.guesses.values()):
            files = [PurePath(file).name for file, guess in self.guesses.items() if guess == encoding]
            message = tr("Tessera guessed {encoding} as the encoding of {files}.")
            guess = message.format(encoding=encoding, files=_listed(files, most_files))
            sentences.append(f"{guess} {how_to_change_encoding}")
        return sentences


def _listed(names: list[str], most: int | None) -> str:
    shown = names[:most]
    more = len(names) - len(shown)
    if not more:
        return ", ".join(shown)
    message = tr_plural("{files} and {count:,} more file", "{files} and {count:,} more files", more)
    return message.format(files=", ".join(shown), count=more)
