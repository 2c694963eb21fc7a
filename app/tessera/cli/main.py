"""Run one command. The exit status is 0, 1 for bad input or 2 for bad usage."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from tessera.cli import list_commands, text_commands, writer_commands
from tessera.cli.arguments import build_parser
from tessera.cli.console import print_json, print_problem
from tessera.cli.vocab_command import vocab
from tessera.errors import TesseraError, first_line
from tessera.storage.paths import user_home
from tessera.workflows.services import Services

Command = Callable[[Namespace, Services], int]


class Drawing(Protocol):
    """The work that needs Qt, which this package does not import."""

    def window_checks(self, services: Services) -> Iterator[tuple[str, Callable[[], str]]]: ...

    def make_pdf(self, html: str, title: str) -> bytes: ...


def run(argv: list[str], load_drawing: Callable[[], Drawing]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    commands: dict[str, Command] = {
        "count": text_commands.count,
        "encode": text_commands.encode,
        "decode": text_commands.decode,
        "vocab": vocab,
        "cost": writer_commands.cost,
        "split": writer_commands.split,
        "train": _train,
        "text": text_commands.text,
        "tokenizers": list_commands.tokenizers,
        "models": list_commands.models,
        "check": partial(_check, load_drawing),
        "lessons": _lessons,
        "worksheet": partial(_worksheet, load_drawing),
    }
    arguments = build_parser().parse_args(argv)
    try:
        status = commands[arguments.command](arguments, Services(user_home()))
        sys.stdout.flush()
    except TesseraError as error:
        print_problem(error)
        return 1
    except BrokenPipeError:
        # The reader has gone, as `head` does. Keep Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return status


def _train(arguments: Namespace, services: Services) -> int:
    from tessera.cli.train_command import train

    return train(arguments, services)


def _lessons(arguments: Namespace, services: Services) -> int:
    from tessera.cli.lesson_commands import lessons

    return lessons(arguments, services)


def _worksheet(load_drawing: Callable[[], Drawing], arguments: Namespace, services: Services) -> int:
    from tessera.cli.lesson_commands import worksheet

    return worksheet(lambda html, title: load_drawing().make_pdf(html, title), arguments, services)


def _check(load_drawing: Callable[[], Drawing], arguments: Namespace, services: Services) -> int:
    from tessera.workflows.self_test import engine_checks

    results = []
    for checks in (engine_checks, load_drawing().window_checks):
        for name, check in checks(services):
            try:
                passed, detail = True, check()
            except Exception as error:
                passed, detail = False, str(error) if isinstance(error, TesseraError) else first_line(error)
            results.append({"name": name, "ok": passed, "detail": detail})
            if not arguments.json:
                print(f"{'ok' if passed else 'FAILED':7}{name}: {detail}", flush=True)
    failed = [f"{result['name']} ({result['detail']})" for result in results if not result["ok"]]
    if arguments.json:
        print_json({"ok": not failed, "checks": results})
    if failed:
        raise TesseraError(f"{len(failed)} of {len(results)} checks failed: {'; '.join(failed)}")
    return 0
