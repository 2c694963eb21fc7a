"""A text file's encoding and line endings: taken off for counting, put back for saving."""

import codecs
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from enum import StrEnum
from typing import BinaryIO

import msgspec

from tessera.documents.encoding_guess import guess_code_page, guess_utf16
from tessera.errors import TesseraError
from tessera.language import tr

ENCODINGS = {
    "utf-8": "UTF-8", "utf-16-le": "UTF-16 LE", "utf-16-be": "UTF-16 BE", "cp1252": "Windows-1252",
    "cp1250": "Windows-1250", "cp1251": "Windows-1251", "cp1253": "Windows-1253", "cp1254": "Windows-1254",
    "cp1255": "Windows-1255", "cp1256": "Windows-1256", "cp1257": "Windows-1257", "cp1258": "Windows-1258",
    "cp874": "Windows-874", "cp932": "Shift-JIS", "gb18030": "GB 18030", "cp949": "Windows-949",
    "cp950": "Big5", "mac-roman": "Mac Roman", "latin-1": "Latin-1",
}  # fmt: skip
_MARKED = ["utf-32-le", "utf-32-be", "utf-8", "utf-16-le", "utf-16-be"]
# Qt breaks a paragraph at each of these, so they are line endings here too.
_RARE_ENDINGS = "\r\u2029\ufdd0\ufdd1"
_ENDING = re.compile(f"(\r\n|[\n{_RARE_ENDINGS}])")
_CHUNK = 1 << 20
_SAMPLE = 1 << 16


class Newline(StrEnum):
    LF = "\n"
    CRLF = "\r\n"
    CR = "\r"


class TextFormat(msgspec.Struct, frozen=True):
    encoding: str = "utf-8"
    bom: bool = False
    newline: Newline = Newline.LF
    guessed: bool = False

    def __post_init__(self) -> None:
        try:
            "a".encode(self.encoding)
        except (LookupError, ValueError):
            raise ValueError(tr("{name} is not a text encoding").format(name=ascii(self.encoding))) from None

    @property
    def encoding_name(self) -> str:
        return ENCODINGS.get(self.encoding, self.encoding.upper())


class UnencodableError(TesseraError):
    """The text has a character that the file's encoding lacks."""


def normalise_newlines(text: str) -> str:
    text = text.replace("\r\n", "\n") if "\r" in text else text
    for ending in _RARE_ENDINGS:
        text = text.replace(ending, "\n") if ending in text else text
    return text


def usual_newline(raw: str) -> Newline:
    if "\r" not in raw:
        return Newline.LF
    pairs = raw.count("\r\n")
    counts = {Newline.CRLF: pairs, Newline.LF: raw.count("\n") - pairs, Newline.CR: raw.count("\r") - pairs}
    return max(counts, key=counts.__getitem__)


def detect_encoding(stream: BinaryIO, name: str, chosen: str | None = None) -> TextFormat:
    """A byte order mark, then strict UTF-8, then a guess. The whole stream is checked against it."""
    stream.seek(0)
    head = stream.read(_SAMPLE)
    marked = next((encoding for encoding in _MARKED if head.startswith("\ufeff".encode(encoding))), None)
    if encoding := chosen or marked:
        known = TextFormat(encoding, bom=encoding == marked)
        if (fault := _first_fault(stream, encoding)) is not None:
            raise TesseraError(f"{name} is not valid {known.encoding_name}: it breaks at byte {fault + 1:,}.")
        return known
    if (wide := guess_utf16(head[:4096])) and _first_fault(stream, wide) is None:
        return TextFormat(wide, guessed=True)
    fault = _first_fault(stream, "utf-8")
    controls = len(re.findall(rb"[\x00-\x08\x0e-\x19]", head))
    if controls > max(4, len(head) // 50) or (fault is not None and 0 in head):
        raise TesseraError(f"{name} is not a text file: it holds binary data.")
    if fault is None:
        return TextFormat()
    stream.seek(max(0, fault - _SAMPLE // 2))
    if stream.tell():
        stream.readline(_SAMPLE // 4)  # start between two characters
    candidates = guess_code_page(stream.read(_SAMPLE))
    return TextFormat(next(page for page in candidates if _first_fault(stream, page) is None), guessed=True)


def decode_chunks(stream: BinaryIO, text_format: TextFormat) -> Iterator[str]:
    """The counted text of a stream, a megabyte at a time."""
    stream.seek(len("\ufeff".encode(text_format.encoding)) if text_format.bom else 0)
    decoder = codecs.getincrementaldecoder(text_format.encoding)()
    held = ""
    while chunk := stream.read(_CHUNK):
        text = held + decoder.decode(chunk)
        held = "\r" if text.endswith("\r") else ""
        yield normalise_newlines(text[: len(text) - len(held)])
    yield normalise_newlines(held + decoder.decode(b"", final=True))


def decode_raw(data: bytes, text_format: TextFormat) -> str:
    """The text with its own line endings."""
    return data.decode(text_format.encoding)[text_format.bom :]


def encode_text(text: str, text_format: TextFormat, name: str, original: bytes | None = None) -> bytes:
    """`original` is the file as opened, where the format alone would not give it back."""
    if original is None:
        raw = text if text_format.newline == "\n" else text.replace("\n", text_format.newline)
    else:
        before = decode_raw(original, text_format)
        if normalise_newlines(before) == text:
            return original
        raw = _with_original_endings(text, before, text_format.newline)
    try:
        return ("\ufeff" * text_format.bom + raw).encode(text_format.encoding)
    except UnicodeEncodeError as error:
        line = len(_ENDING.findall(error.object, 0, error.start)) + 1
        raise UnencodableError(
            f"{name} is in {text_format.encoding_name}, which cannot hold the character "
            f"U+{ord(error.object[error.start]):04X} on line {line:,}."
        ) from error


def _with_original_endings(text: str, before: str, usual: str) -> str:
    """In a file of mixed endings, each line that is still there keeps its own."""
    parts = _ENDING.split(before)
    endings: defaultdict[str, deque[str]] = defaultdict(deque)
    for line, ending in zip(parts[::2], parts[1::2], strict=False):
        endings[line].append(ending)
    *lines, last = text.split("\n")
    written = [""]
    for line in lines:
        ending = endings[line].popleft() if endings.get(line) else usual
        # A CR and then a bare LF would read back as one ending.
        written.append(
            line + ("\r" if written[-1].endswith("\r") and not line and ending == "\n" else ending)
        )
    return "".join(written) + last


def _first_fault(stream: BinaryIO, encoding: str) -> int | None:
    stream.seek(0)
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        while chunk := stream.read(_CHUNK):
            text = decoder.decode(chunk)
            if encoding == "utf-7":  # the one decoder that lets half of a UTF-16 pair through
                text.encode()
        decoder.decode(b"", final=True).encode()
    except UnicodeDecodeError as error:
        return max(0, stream.tell() - len(error.object) + error.start)
    except UnicodeError:  # this kind does not say where
        return 0
    return None
