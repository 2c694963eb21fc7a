"""Rebuild resources/languages/tessera.pot from the source, and compile each language's catalogue.

A language's catalogue is resources/languages/<code>/LC_MESSAGES/tessera.po.
"""

import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from _environment import ROOT

LANGUAGES = ROOT / "resources" / "languages"
POT_FILE = LANGUAGES / "tessera.pot"

# Babel's own header has dates and its version, which would change when no message has.
_HEADER = r"""# Every message that Tessera shows. build/refresh_messages.py writes this file.
msgid ""
msgstr ""
"Project-Id-Version: Tessera\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def pot_text() -> str:
    """Every message, sorted and without its place, so that the text changes only when a message does."""
    catalogue = Catalog()
    for wording in _all_messages():
        catalogue.add(wording)
    for message in catalogue:
        # Placeholders are always in braces, but Babel would take the "% o" of "50% of" for one.
        message.flags = {"python-brace-format"} if "{" in str(message.id) else set()
    body = io.BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, sort_output=True)
    return _HEADER + body.getvalue().decode().rstrip() + "\n"


def _all_messages() -> Iterator[str | tuple[str, ...]]:
    for path in sorted((ROOT / "app" / "tessera").rglob("*.py")):
        yield from _messages_in(path, method="python")
    for path in sorted((ROOT / "resources" / "templates").rglob("*.html")):
        yield from _messages_in(path, method="jinja2.ext:babel_extract")


def _messages_in(path: Path, method: str) -> Iterator[str | tuple[str, ...]]:
    """Each message in a file. A plural is a tuple of its two forms."""
    found = extract_from_file(
        method,
        path,
        keywords={"tr": None, "tr_plural": (1, 2)},  # which arguments are messages; None is the first
        options={"silent": "false"},  # or a template with a syntax error would seem to have none
    )
    for _line, wording, _comments, _context in found:
        yield wording


def compile_catalogues(folder: Path) -> None:
    """Write the .mo that gettext reads beside each language's .po."""
    for source in sorted(folder.glob("*/LC_MESSAGES/tessera.po")):
        with source.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
        with source.with_suffix(".mo").open("wb") as file:
            write_mo(file, catalogue)


def main() -> None:
    LANGUAGES.mkdir(exist_ok=True)
    POT_FILE.write_bytes(pot_text().encode())
    compile_catalogues(LANGUAGES)


if __name__ == "__main__":
    main()
