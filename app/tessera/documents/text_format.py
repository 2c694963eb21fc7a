"""A text file's encoding and line endings: taken off for counting, put back for saving."""

import codecs
import io
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from enum import StrEnum
from typing import BinaryIO

import msgspec

from tessera.documents.limits import EDITOR_LIMIT
from tessera.documents.reading_options import ReadingOptions
from tessera.errors import TesseraError
from tessera.language import tr
from tessera.storage.encodings import detect_encoding

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
    "cp1257": "Windows-1257",
    "cp1258": "Windows-1258",
    "cp874": "Windows-874",
    "cp932": "Shift-JIS",
    "gb18030": "GB 18030",
    "cp949": "Windows-949",
    "cp950": "Big5",
    "euc_jis_2004": "EUC-JP",
    "koi8-r": "KOI8-R",
    "koi8-u": "KOI8-U",
    "cp866": "DOS Cyrillic",
    "iso8859-2": "Latin-2",
    "iso8859-15": "Latin-9",
    "mac-roman": "Mac Roman",
    "latin-1": "Latin-1",
}
_BOM = "\ufeff"
# The codecs that take a byte order mark off. It is put back as it was only if the order is named.
_WITH_MARK = {
    "utf-8-sig": ("utf-8",),
    "utf-16": ("utf-16-le", "utf-16-be"),
    "utf-32": ("utf-32-le", "utf-32-be"),
}
# Qt breaks a paragraph at each of these, so they are line endings here too.
_RARE_ENDINGS = "\r\u2029\ufdd0\ufdd1"
_ENDING = re.compile(f"(\r\n|[\n{_RARE_ENDINGS}])")
_CHUNK = 1 << 20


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
    """The text with LF for every line ending. If it has no other kind, the same object comes back."""
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    for ending in _RARE_ENDINGS:
        if ending in text:
            text = text.replace(ending, "\n")
    return text


def usual_newline(raw: str) -> Newline:
    if "\r" not in raw:
        return Newline.LF
    pairs = raw.count("\r\n")
    counts = {Newline.CRLF: pairs, Newline.LF: raw.count("\n") - pairs, Newline.CR: raw.count("\r") - pairs}
    return max(counts, key=counts.__getitem__)


def format_of(data: bytes, name: str, options: ReadingOptions) -> TextFormat:
    """All the data is checked against it."""
    text_format = _format_for(data, name, options)
    _check_valid(io.BytesIO(data), name, text_format)
    return text_format


def format_of_stream(stream: BinaryIO, name: str, options: ReadingOptions) -> TextFormat:
    """It goes by as much as the editor would open, and the whole stream is checked against it."""
    text_format = _format_for(stream.read(EDITOR_LIMIT), name, options)
    _check_valid(stream, name, text_format)
    return text_format


def _format_for(data: bytes, name: str, options: ReadingOptions) -> TextFormat:
    if options.encoding and not options.only_for_guesses:
        return _with_any_mark(options.encoding, data)
    encoding = detect_encoding(data)
    if encoding is None:
        raise TesseraError(tr("{file} is not a text file: it holds binary data.").format(file=name))
    if encoding == "utf-8" or encoding in _WITH_MARK:
        return _with_any_mark(encoding, data)
    if options.encoding:
        return _with_any_mark(options.encoding, data)
    return TextFormat(encoding, guessed=True)


def _with_any_mark(encoding: str, data: bytes) -> TextFormat:
    for exact in _WITH_MARK.get(encoding, (encoding,)):
        if exact.endswith(("utf-8", "-le", "-be")) and data.startswith(_BOM.encode(exact)):
            return TextFormat(exact, bom=True)
    return TextFormat(encoding)


def _check_valid(stream: BinaryIO, name: str, text_format: TextFormat) -> None:
    fault = _first_fault(stream, text_format.encoding)
    if fault is not None:
        message = tr("{file} is not valid {encoding}: it breaks at byte {byte:,}.")
        raise TesseraError(message.format(file=name, encoding=text_format.encoding_name, byte=fault + 1))


def decode_chunks(stream: BinaryIO, text_format: TextFormat) -> Iterator[str]:
    """The counted text of a stream, a megabyte at a time."""
    mark = _BOM.encode(text_format.encoding) if text_format.bom else b""
    stream.seek(len(mark))
    decoder = codecs.getincrementaldecoder(text_format.encoding)()
    held = ""
    while chunk := stream.read(_CHUNK):
        text = held + decoder.decode(chunk)
        held = "\r" if text.endswith("\r") else ""  # its LF may start the next chunk
        yield normalise_newlines(text.removesuffix(held))
    yield normalise_newlines(held + decoder.decode(b"", final=True))


def decode_raw(data: bytes, text_format: TextFormat) -> str:
    """The text with its own line endings."""
    raw = data.decode(text_format.encoding)
    return raw[len(_BOM) :] if text_format.bom else raw


def encode_text(text: str, text_format: TextFormat, name: str, original: bytes | None = None) -> bytes:
    """The bytes to save. `original` is the file as opened, where the format alone would not give it back."""
    if original is None:
        raw = text if text_format.newline is Newline.LF else text.replace("\n", text_format.newline)
    else:
        before = decode_raw(original, text_format)
        if normalise_newlines(before) == text:
            return original
        raw = _with_original_endings(text, before, text_format.newline)
    if text_format.bom:
        raw = _BOM + raw
    try:
        return raw.encode(text_format.encoding)
    except UnicodeEncodeError as error:
        raise _unencodable(error, name, text_format) from error


def _unencodable(error: UnicodeEncodeError, name: str, text_format: TextFormat) -> UnencodableError:
    line = len(_ENDING.findall(error.object, 0, error.start)) + 1
    code = ord(error.object[error.start])
    message = tr("{file} is in {encoding}, which cannot hold the character U+{code:04X} on line {line:,}.")
    return UnencodableError(
        message.format(file=name, encoding=text_format.encoding_name, code=code, line=line)
    )


def _with_original_endings(text: str, before: str, usual: Newline) -> str:
    """Put back a file's mixed endings: each line that is still there keeps its own."""
    parts = _ENDING.split(before)
    endings: defaultdict[str, deque[str]] = defaultdict(deque)
    for line, ending in zip(parts[::2], parts[1::2], strict=False):
        endings[line].append(ending)
    *lines, last = text.split("\n")
    written = []
    previous = ""
    for line in lines:
        ending = endings[line].popleft() if endings.get(line) else usual
        if previous == "\r" and not line and ending == "\n":
            ending = "\r"  # a CR and then a bare LF would read back as one ending
        written.append(line + ending)
        previous = ending
    return "".join(written) + last


def _first_fault(stream: BinaryIO, encoding: str) -> int | None:
    """The place of the first byte that is not valid in an encoding."""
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
