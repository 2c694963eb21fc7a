"""Where a document came from, which is what saving it and watching it need to know."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from tessera.documents.stamps import Stamp
from tessera.documents.text_format import TextFormat, encode_text
from tessera.storage.atomic import write_atomically
from tessera.storage.digests import digest, file_digest


@dataclass(frozen=True)
class Origin:
    path: Path | None = None
    text_format: TextFormat = field(default_factory=TextFormat)
    digest: str = ""
    # The file's bytes, kept only when the format cannot reproduce them (mixed line endings, say).
    original: bytes | None = field(default=None, repr=False)
    # Extracted from another format or a folder, and therefore never written back.
    imported: bool = False
    # Of its files when they were read.
    stamp: Stamp | None = field(default=None, repr=False, compare=False)

    def digest_on_disk(self) -> str | None:
        """The digest of the file as it is now, or None when it is gone or unreadable."""
        if self.path is None:
            return None
        try:
            return file_digest(self.path)
        except OSError:
            return None

    def changed_on_disk(self) -> bool:
        return not self.imported and self.digest_on_disk() not in (None, self.digest)

    def reformatted(self, text_format: TextFormat) -> "Origin":
        return replace(self, text_format=text_format, original=None)

    def save(self, text: str, path: Path) -> "Origin":
        """Write the text in this format, and return the origin that it has from now on."""
        data = encode_text(text, self.text_format, path.name, self.original)
        write_atomically(path, data)
        original = None if self.original is None else data
        return Origin(path, self.text_format, digest(data), original)
