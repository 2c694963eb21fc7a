"""The one gettext catalogue that every visible message goes through.

A message is a whole sentence with named placeholders, so that a translation can reorder them.
Call `tr` when the message is shown, never while a module is imported: the language is chosen later.
"""

import gettext
from pathlib import Path

DOMAIN = "tessera"

_catalogue = gettext.NullTranslations()


def use_language(folder: Path, language: str | None = None) -> None:
    """Translate from now on, by default into the environment's language. Without a catalogue, English."""
    global _catalogue
    languages = [language] if language else None
    _catalogue = gettext.translation(DOMAIN, folder, languages, fallback=True)


def tr(message: str) -> str:
    return _catalogue.gettext(message)


def tr_plural(one: str, many: str, count: int) -> str:
    """The wording that suits `count`, with its placeholders still to be filled."""
    return _catalogue.ngettext(one, many, count)
