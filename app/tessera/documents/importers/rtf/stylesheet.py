"""What each of an RTF file's paragraph styles means."""

from collections.abc import Iterable, Iterator

from tessera.documents.importers.blocks import Role
from tessera.documents.importers.paragraph_styles import NamedRole, role_of_outline_level, role_of_style
from tessera.documents.importers.rtf.tokens import CLOSE, OPEN, TEXT, RtfToken

_LONGEST_NAME = 200
_LONGEST_ANCESTRY = 20


def style_roles(stylesheet: Iterable[RtfToken], code_page: str) -> dict[int | None, NamedRole]:
    """By the style's number. Those that are not listed are for ordinary text."""
    roles: dict[int | None, NamedRole] = {}
    parents: dict[int | None, int | None] = {}
    for words, name in _styles(stylesheet):
        number = words.get("s")
        level = words.get("outlinelevel")
        if number is None:
            continue
        if named := role_of_style(name.decode(code_page, "replace").strip("; ")):
            roles[number] = named
        elif level is not None:
            roles[number] = role_of_outline_level(level)
        else:
            parents[number] = words.get("sbasedon")
    inherited = {}
    for number in parents:
        ancestor = roles.get(_first_with_a_role(number, parents))
        if ancestor and ancestor.role is Role.HEADING:
            inherited[number] = ancestor
    return roles | inherited


def _first_with_a_role(style: int | None, parents: dict[int | None, int | None]) -> int | None:
    for _ in range(_LONGEST_ANCESTRY):
        style = parents.get(style, style)
    return style


def _styles(stylesheet: Iterable[RtfToken]) -> Iterator[tuple[dict[str, int | None], bytes]]:
    """Each style's control words and its name."""
    words: dict[str, int | None] = {}
    name = b""
    depth = 0
    for word, value, data in stylesheet:
        if word == OPEN:
            depth += 1
        elif word == CLOSE and depth > 1:
            depth -= 1
        elif word == CLOSE:
            yield words, name
            words = {}
            name = b""
            depth = 0
        elif word == TEXT and depth == 1:
            name = (name + data)[:_LONGEST_NAME]
        else:
            words[word] = value
