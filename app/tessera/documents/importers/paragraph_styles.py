"""What the name of a word processor's style says of its paragraphs."""

import re
from typing import NamedTuple

from tessera.documents.importers.blocks import Role

# Word and LibreOffice store the English names of their own styles. Other programs store what they show.
_HEADING = re.compile(
    r"(?:heading|überschrift|titre|t[ií]tulo|titolo|kop|rubrik|overskrift|otsikko|nagłówek|nadpis"
    r"|заголовок|見出し|标题|標題|제목)([1-9])"
)
_ROLES = {
    Role.TITLE: re.compile(r"title|booktitle"),
    Role.HEADING: re.compile(r"chapter(?:title|heading|head|name|number)"),
    Role.CONTENTS: re.compile(r"(?:toc|contents)(?:\d+|heading)|index\d|tableoffigures"),
    Role.ASIDE: re.compile(r"(?:image|table)?caption|sourcecode|preformattedtext|htmlpreformatted"),
    Role.SCENE_BREAK: re.compile(r"horizontal(?:line|rule)|scene(?:break|separator)"),
    # They are often based on a heading.
    Role.BODY: re.compile(r"subtitle|author|date"),
}


class NamedRole(NamedTuple):
    role: Role
    level: int = 0


def role_of_style(name: str) -> NamedRole | None:
    """None if the name says nothing. After a comma come the short names that a writer has given it."""
    own_name, _, _ = name.partition(",")
    squeezed = re.sub(r"_20_|[\s_-]", "", own_name).lower()
    if heading := _HEADING.fullmatch(squeezed):
        return NamedRole(Role.HEADING, int(heading[1]))
    for role, pattern in _ROLES.items():
        if pattern.fullmatch(squeezed):
            return NamedRole(role, 1 if role is Role.HEADING else 0)
    return None


def role_of_outline_level(level: int) -> NamedRole:
    """Word counts levels from 0, and gives ordinary text 9."""
    return NamedRole(Role.HEADING, level + 1) if 0 <= level < 9 else NamedRole(Role.BODY)
