"""Which encoding some bytes are in. It is chardet's word."""

from collections.abc import Sequence

UNICODE = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
# Leaving out the rare ones makes the guess much better for a short file.
COMMON = (
    *UNICODE,
    *(f"cp{page}" for page in (866, 874, 932, 949, *range(1250, 1259))),
    *(f"iso8859-{part}" for part in (1, 2, 5, 7, 15)),
    *("mac-roman", "koi8-r", "koi8-u", "gb18030", "big5hkscs", "euc_kr"),
    *("shift_jis_2004", "euc_jis_2004", "iso2022_jp_2"),
)
# chardet's answer, and what to read and save the file in. Without an encoding it has seen only the first
# letters of some binary format, and a chapter can start with "OTTO" or "BMW" too.
_READ_AS = {"ascii": "utf-8", "iso8859-1": "cp1252", None: "utf-8"}
_BINARY = "application/octet-stream"


def detect_encoding(data: bytes, candidates: Sequence[str] = COMMON) -> str | None:
    """A codec's name, or None for binary data. With "utf-16" and its like, a byte order mark comes first."""
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=candidates,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    if found["mime_type"] == _BINARY:
        return None
    return _READ_AS.get(found["encoding"], found["encoding"])
