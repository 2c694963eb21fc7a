"""Run one command. The exit status is 0, 1 for bad input or 2 for bad usage."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from typing import Protocol

from tessera.cli import list_commands, text_commands, writer_commands
from tessera.cli.arguments import build_parser
from tessera.cli.console import print_json, print_problem
from tessera.cli.streams import ErrorOutput, Output, ReaderGoneError
from tessera.cli.vocab_command import vocab
from tessera.errors import TesseraError, first_line
from tessera.services import Services
from tessera.storage.paths import user_home

Command = Callable[[Namespace, Services], int]


class Drawing(Protocol):
    """The work that needs Qt, which this package does not import."""

    def window_checks(self, services: Services) -> Iterator[tuple[str, Callable[[], str]]]: ...

    def make_pdf(self, html: str, title: str) -> bytes: ...


def run(argv: list[str], load_drawing: Callable[[], Drawing]) -> int:
    messages = ErrorOutput(sys.stderr)
    with redirect_stdout(Output(sys.stdout)), redirect_stderr(messages):
        status = _run_and_report(argv, load_drawing)
    if messages.failed and status == 0:
        return 1
    return status


def _run_and_report(argv: list[str], load_drawing: Callable[[], Drawing]) -> int:
    try:
        return _run_command(argv, load_drawing)
    except TesseraError as error:
        problem = str(error)
    except MemoryError:
        problem = "There is not enough memory for this."
    except ReaderGoneError:
        return 0
    except KeyboardInterrupt:
        return 130
    # By here the exception has let go of the command's memory.
    print_problem(problem)
    return 1


def _run_command(argv: list[str], load_drawing: Callable[[], Drawing]) -> int:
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
    try:
        arguments = build_parser().parse_args(argv)
        return commands[arguments.command](arguments, Services(user_home()))
    finally:
        sys.stdout.flush()  # also after --help and --version, which leave by SystemExit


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
    from tessera.selfcheck.checks import engine_checks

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
