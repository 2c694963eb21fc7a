"""The user's say in how files are read."""

from typing import NamedTuple

from tessera.documents.limits import EDITOR_LIMIT


class ReadingOptions(NamedTuple):
    # For text files and web pages, in place of a guess.
    encoding: str | None = None
    # The encoding is not for a file that says its own, or is plainly UTF-8, as some of a folder's may be.
    only_for_guesses: bool = False
    # An imported file's italics and bold become Markdown's stars.
    keep_emphasis: bool = False
    # The most text to hold.
    limit: int = EDITOR_LIMIT


AS_USUAL = ReadingOptions()
