"""Walking XML a piece at a time. Namespaces are dropped, as each version of a format has its own."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import lru_cache
from typing import IO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers.expat import errors

_WHOLE_NUMBER = re.compile(r"\s*-?\d{1,9}\s*")


class Visit(Enum):
    # Only its attributes can be relied on.
    ENTER = auto()
    LEAVE = auto()
    # With all that is inside it, which has no events of its own.
    WHOLE = auto()


XmlEvent = tuple[Visit, str, Element]


@lru_cache(maxsize=1024)
def local_name(tag: str) -> str:
    return tag.rpartition("}")[2]


def attribute(element: Element | None, name: str, default: str = "") -> str:
    if element is not None:
        for key, value in element.items():
            if local_name(key) == name:
                return value
    return default


@lru_cache(maxsize=1024)
def whole_number(text: str, default: int) -> int:
    """A garbled count or level is no reason to refuse the text."""
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else default


def children(element: Element | None) -> dict[str, Element]:
    """By name, for elements that have one child of each."""
    return {} if element is None else {local_name(child.tag): child for child in element}


def parse(data: bytes) -> Element:
    with _memory_errors():
        return ElementTree.fromstring(data)


def stream_events(source: IO[bytes], whole: frozenset[str]) -> Iterator[XmlEvent]:
    """Each element is dropped once it has been given, so that memory does not grow with the file."""
    around: list[Element] = []
    gathering = None
    with _memory_errors():
        for event, element in ElementTree.iterparse(source, ("start", "end")):
            if gathering is not None and element is not gathering:
                continue
            name = local_name(element.tag)
            if event == "start" and name in whole:
                gathering = element
                continue
            if event == "start":
                around.append(element)
                yield Visit.ENTER, name, element
                continue
            if gathering is None:
                around.pop()
                yield Visit.LEAVE, name, element
            else:
                gathering = None
                yield Visit.WHOLE, name, element
            if around:
                around[-1].remove(element)


def tree_events(parent: Element, whole: frozenset[str]) -> Iterator[XmlEvent]:
    """The same events, for what is inside an element that is already whole."""
    for element in parent:
        name = local_name(element.tag)
        if name in whole:
            yield Visit.WHOLE, name, element
        else:
            yield Visit.ENTER, name, element
            yield from tree_events(element, whole)
            yield Visit.LEAVE, name, element


@contextmanager
def _memory_errors() -> Iterator[None]:
    """Expat reports a lack of memory as a fault in the file."""
    try:
        yield
    except ElementTree.ParseError as error:
        if error.code == errors.codes[errors.XML_ERROR_NO_MEMORY]:
            raise MemoryError from error
        raise
