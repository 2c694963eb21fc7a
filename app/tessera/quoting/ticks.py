"""Which sections are left out. A plan knows them by their keys, which change when their titles do."""

from collections.abc import Sequence

from tessera.documents.editions import Changes, Edition, Fate, counterparts
from tessera.documents.structure.sections import Section, SectionKind, title_in_key, with_those_inside
from tessera.documents.structure.titles import same_title


def carried_over(unticked: frozenset[str], before: Edition | None, after: Edition) -> frozenset[str]:
    """The same sections, by the keys that they have now. Without `before`, the keys were stored.

    The key of a section that has gone is kept, as an undo may bring it back.
    """
    if not unticked or before is after:
        return unticked
    if before is None:
        return _as_now_titled(unticked, after.sections)
    pairs = [
        (before.sections[old].key, after.sections[new].key)
        for new, old in counterparts(before, after).items()
    ]
    unpaired = unticked - {key for pair in pairs for key in pair}
    return unpaired | {new for old, new in pairs if old in unticked}


def _as_now_titled(stored: frozenset[str], sections: Sequence[Section]) -> frozenset[str]:
    """A title may since have got its number, or its second line."""
    keys = {section.key for section in sections}
    found = set()
    for key in stored:
        alike = (
            []
            if key in keys
            else [each.key for each in sections if same_title(title_in_key(key), each.title)]
        )
        found.add(alike[0] if len(alike) == 1 else key)
    return frozenset(found)


def all_but_changed(sections: Sequence[Section], changes: Changes) -> frozenset[str]:
    """The keys to untick, so that just what has changed is sent. A chapter is sent whole."""
    changed: set[int] = set()
    for number, (section, change) in enumerate(zip(sections, changes.sections, strict=True)):
        if change.fate is Fate.SAME:
            continue
        inside = with_those_inside(sections, number)
        holds_chapters = any(sections[each].kind is SectionKind.CHAPTER for each in inside[1:])
        if holds_chapters or section.kind is SectionKind.PART:
            changed.add(number)
        else:
            changed.update(inside)
    return frozenset(section.key for number, section in enumerate(sections) if number not in changed)
