"""CSS selectors that are made of tags, classes and IDs, such as `div.notes > p.cut`."""

import re
from typing import NamedTuple

# An element's names are its tag, and its classes and ID with their signs: p, .cut and #first.
Names = frozenset[str]

_NAME = re.compile(r"[.#]?[\w-]+")
_UNDERSTOOD = re.compile(r"[\w.#>\s-]{1,200}")
_STEP = re.compile(r">|[^\s>]+")


class Lineage(NamedTuple):
    """The names of an element, of its parent, and of all the elements around it."""

    own: Names = frozenset()
    parent: Names = frozenset()
    around: Names = frozenset()

    def of_child(self, names: Names) -> "Lineage":
        around = self.around if self.own <= self.around else self.around | self.own
        return Lineage(names, self.own, around)

    def has(self, wanted: "Lineage") -> bool:
        """The order of the elements around it is not checked."""
        return wanted.own <= self.own and wanted.parent <= self.parent and wanted.around <= self.around


def names_of(tag: str, attributes: dict[str, str]) -> set[str]:
    names = {tag, *(f".{name}" for name in attributes.get("class", "").split())}
    if "id" in attributes:
        names.add(f"#{attributes['id']}")
    return names


def wanted_by(selector: str) -> Lineage | None:
    """The names that an element must have. None for a selector of another sort."""
    steps = _STEP.findall(selector) if _UNDERSTOOD.fullmatch(selector) else []
    if not steps or not _names_in(steps[-1]):
        return None
    is_child = len(steps) > 2 and steps[-2] == ">"
    parent = _names_in(steps[-3]) if is_child else frozenset()
    return Lineage(own=_names_in(steps[-1]), parent=parent, around=_names_in(" ".join(steps[:-1])))


def specificity(wanted: Lineage) -> tuple[int, int, int]:
    signs = [name[0] for name in (*wanted.own, *wanted.around)]
    return signs.count("#"), signs.count("."), len(signs)


def _names_in(steps: str) -> Names:
    """Only a tag's case does not matter."""
    return frozenset(name if name[0] in ".#" else name.lower() for name in _NAME.findall(steps))
