"""Read lesson files. They are data: nothing in one is run, and none can name another file."""

import re
import tomllib
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from tessera.documents.reading import read_document
from tessera.errors import TesseraError
from tessera.lessons.lesson import CHECKS, WIDGETS, Lesson, Step
from tessera.storage.paths import resource
from tessera.tokenizing.bundled import BUNDLED

_VERSION = 1
_LARGEST = 200_000
_T = TypeVar("_T")
_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number from 0 up",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "a table",
}


def bundled_lessons() -> list[Lesson]:
    return [read_lesson(path) for path in sorted(resource("lessons").glob("[0-9]*.toml"))]


def find_lesson(wanted: str) -> Lesson:
    """By name, by number, or from a file."""
    lessons = bundled_lessons()
    for number, lesson in enumerate(lessons, 1):
        if wanted.lstrip("0") in (lesson.name, str(number)):
            return lesson
    if wanted.endswith(".toml"):
        return read_lesson(Path(wanted))
    raise TesseraError(
        f"There is no lesson {wanted}. Give a .toml file, a number, or one of "
        f"{', '.join(each.name for each in lessons)}."
    )


def glossary() -> dict[str, str]:
    return tomllib.loads(resource("lessons", "glossary.toml").read_text("utf-8"))


def read_lesson(path: Path) -> Lesson:
    text = read_document(path).text
    if len(text) > _LARGEST:
        raise TesseraError(f"{path} is over the limit of {_LARGEST:,} characters for a lesson.")
    try:
        content = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise TesseraError(f"{path}: {error}.") from error
    if content.pop("version", None) != _VERSION:
        raise TesseraError(
            f"{path}: it must start with version = {_VERSION}, the format that this Tessera reads."
        )
    lesson = _built(Lesson, content, str(path))
    if not lesson.steps:
        raise TesseraError(f"{path}: a lesson needs at least one step.")
    for number, step in enumerate(lesson.steps, 1):
        if fault := _fault(lesson, step):
            raise TesseraError(f"{path}, step {number}: {fault}.")
    return lesson


def _built(kind: type[_T], value: Any, place: str) -> _T:
    """Check a value against a type from lesson.py, naming the place of any mistake."""
    shape: Any = dict if is_dataclass(kind) else get_origin(kind) or kind
    if type(value) is not shape or (shape is int and value < 0):
        raise TesseraError(f"{place}: expected {_TYPE_NAMES[shape]}.")
    if is_dataclass(kind):
        known: dict[str, Any] = {each.name: each for each in fields(kind)}
        if unknown := [name for name in value if name not in known]:
            raise TesseraError(
                f"{place}: “{unknown[0]}” is not a setting here. The settings are {', '.join(known)}."
            )
        if missing := [
            name
            for name, each in known.items()
            if name not in value and each.default is each.default_factory is MISSING
        ]:
            raise TesseraError(f"{place}: “{missing[0]}” is missing.")
        value = kind(
            **{name: _built(known[name].type, item, f"{place}, {name}") for name, item in value.items()}
        )
    elif shape is list:
        value = [
            _built(get_args(kind)[0], item, f"{re.sub('steps$', 'step', place)} {n}")
            for n, item in enumerate(value, 1)
        ]
    elif shape is dict:
        value = {name: _built(get_args(kind)[1], item, f"{place}, {name}") for name, item in value.items()}
    built: _T = value
    return built


def _fault(lesson: Lesson, step: Step) -> str:
    widget, check = step.widget, step.check
    trained = all((toy := lesson.toys.get(name)) and (toy.counts or toy.text) for name in widget.tokenizers)
    unknown = [name for name in widget.tokenizers if name not in BUNDLED and name not in lesson.toys]
    goals = (check.equals, check.contains, check.first_id, check.max_tokens, check.overflows)
    faults = {
        f"the widget's kind must be one of {', '.join(WIDGETS)}": widget.kind not in WIDGETS,
        f"the check's kind must be one of {', '.join(CHECKS)}": check.kind not in CHECKS,
        f"“{''.join(unknown[:1])}” is neither a bundled tokenizer nor one of this lesson's toys": unknown,
        "the widget needs a tokenizer": not widget.tokenizers,
        "another step has the same id": [other.id for other in lesson.steps].count(step.id) > 1,
        "a stepper or chart needs toys that are trained on counts or text": widget.kind
        in ("stepper", "chart")
        and not trained,
        "a merge check needs a stepper": check.kind == "merge" and widget.kind != "stepper",
        "a choice needs one reason an option, and exactly one of them empty, for the right answer": check.kind
        == "choice"
        and (len(check.options) != len(check.reasons) or check.reasons.count("") != 1),
        "the check needs answers": check.kind not in ("choice", "merge") and not check.answers,
        "a puzzle needs a goal": check.kind == "puzzle" and not any(goals),
        "a puzzle needs a widget with text to change": check.kind == "puzzle"
        and widget.kind in ("stepper", "chart", "languages"),
        "overflows needs a chat widget with a window": check.overflows
        and not (widget.kind == "chat" and widget.window),
    }
    return next((fault for fault, applies in faults.items() if applies), "")
