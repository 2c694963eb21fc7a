"""The commands `lessons` and `worksheet`."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from tessera.cli.console import print_json, print_table
from tessera.language import tr
from tessera.lessons.lesson import Lesson
from tessera.lessons.lesson_files import bundled_lessons, find_lesson
from tessera.services import Services
from tessera.storage.atomic import write_atomically


def lessons(arguments: Namespace, services: Services) -> int:
    """List the bundled lessons."""
    numbered = list(enumerate(bundled_lessons(), 1))
    if arguments.json:
        print_json([_as_json(number, lesson) for number, lesson in numbered])
    else:
        print_table([(number, lesson.name, lesson.title) for number, lesson in numbered])
    return 0


def _as_json(number: int, lesson: Lesson) -> dict[str, object]:
    return {"name": lesson.name, "number": number, "title": lesson.title, "steps": len(lesson.steps)}


def worksheet(make_pdf: Callable[[str, str], bytes], arguments: Namespace, services: Services) -> int:
    """Save a lesson's worksheet or answer key. `make_pdf` takes HTML and a title."""
    # Listing the lessons need not wait for the trainers and the templates to load.
    from tessera.lessons import papers
    from tessera.lessons.preparing import prepare

    prepared = prepare(find_lesson(arguments.lesson), services.catalog)
    html = papers.worksheet(prepared, answers=arguments.answers)
    write_atomically(Path(arguments.out), make_pdf(html, prepared.lesson.title))
    if arguments.json:
        print_json({"path": arguments.out})
    else:
        print(tr("Saved {file}.").format(file=arguments.out))
    return 0
