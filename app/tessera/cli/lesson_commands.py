"""lessons and worksheet."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from tessera.cli.console import print_json, print_table
from tessera.lessons.lesson_files import bundled_lessons, find_lesson
from tessera.services import Services
from tessera.storage.atomic import write_atomically


def lessons(arguments: Namespace, services: Services) -> int:
    listed = list(enumerate(bundled_lessons(), 1))
    if arguments.json:
        print_json(
            [
                {"name": each.name, "number": number, "title": each.title, "steps": len(each.steps)}
                for number, each in listed
            ]
        )
    else:
        print_table([(number, each.name, each.title) for number, each in listed])
    return 0


def worksheet(make_pdf: Callable[[str, str], bytes], arguments: Namespace, services: Services) -> int:
    from tessera.lessons import papers
    from tessera.lessons.preparing import prepare

    prepared = prepare(find_lesson(arguments.lesson), services.catalog)
    write_atomically(
        Path(arguments.out),
        make_pdf(papers.worksheet(prepared, answers=arguments.answers), prepared.lesson.title),
    )
    print_json({"path": arguments.out}) if arguments.json else print(f"Saved {arguments.out}.")
    return 0
