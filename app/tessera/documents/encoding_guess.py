"""Which encoding a text file is in, when it is neither marked nor valid UTF-8."""

import re
import unicodedata

# The letters beyond ASCII of the languages that each Latin code page serves. A short file gives a
# statistical detector too little, but its letters nearly always fit just one alphabet.
_ALPHABETS = {
    "cp1252": "àâæçéèêëîïôœùûüÿ äöüßé áéíóúüñ áâãàçéêíóôõú àèéìòù åäöéü æøåé áðéíóúýþæö àçèéíïòóúü",
    "cp1250": "ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž áéíóöőúüű čćđšž ăâîşţ",
    "cp1254": "çğıİöşüâîû",
    "cp1257": "ąčęėįšųūž āčēģīķļņšūž äöõüšž",
}
OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gb18030", "cp949", "cp950"]
_KANA = re.compile("[\u3041-\u30fe]")
_SIGN_INSIDE_WORD = re.compile("[A-Za-z][¹³¿¾¼¥£¯¡ªº][a-z]")


def guess_utf16(sample: bytes) -> str | None:
    """Without a mark, UTF-16 shows as zero bytes that keep to every other place."""
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if b"\0\0\0\0" in sample or not even + odd:
        return None
    for encoding in ("utf-16-le", "utf-16-be")[:: 1 if odd >= even else -1]:
        text = sample[: len(sample) // 2 * 2].decode(encoding, "replace")
        unusual = sum(
            unicodedata.category(char) in ("Cc", "Cn", "Co") and char not in "\t\r\n\f" for char in text
        )
        plain = sum(char < "\x80" for char in text)
        if unusual * 100 <= len(text) and text[:-1].count("\ufffd") == 0 and plain * 2 > even + odd:
            return encoding if plain * 2 > len(text) or "\n" in text or " " in text else None
    return None


def guess_code_page(sample: bytes) -> list[str]:
    """Candidates, likeliest first. The last always decodes."""
    japanese = sample.decode("cp932", "replace")[:-1]
    wide = sum(not char.isascii() for char in japanese)
    if "\ufffd" not in japanese and len(_KANA.findall(japanese)) * 6 > wide:
        return ["cp932", "cp1252", "latin-1"]
    high = len(re.findall(rb"[\x80-\xff]", sample))
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample)))
    latin = sorted(_ALPHABETS, key=lambda encoding: -_fit(sample, encoding))
    if in_runs * 2 < high or re.fullmatch(rb"[\x00-\x7f\x85\x91-\x97\xa0]*", sample):
        return [*latin, "latin-1"]
    from charset_normalizer import from_bytes

    return [match.encoding for match in from_bytes(sample, cp_isolation=OTHER_SCRIPTS)] + [*latin, "latin-1"]


def _fit(sample: bytes, encoding: str) -> float:
    text = sample.decode(encoding, "replace")
    letters = [char for char in text if not char.isascii() and (char.isalpha() or char == "\ufffd")]
    alphabets = (set(alphabet + alphabet.upper()) for alphabet in _ALPHABETS[encoding].split())
    misfits = min(sum(letter not in alphabet for letter in letters) for alphabet in alphabets)
    misfits += len(_SIGN_INSIDE_WORD.findall(text))
    # English borrows letters from every Western alphabet, so Western gets the benefit of the doubt.
    return -misfits + (len(letters) * 0.15 if encoding == "cp1252" else 0)
