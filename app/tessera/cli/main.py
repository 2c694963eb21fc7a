"""Run one command. The exit status is 0, 1 for bad input or 2 for bad usage."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from importlib import import_module
from typing import Protocol

from tessera import __version__
from tessera.cli import arguments as grammar
from tessera.cli.commands import Command, QtWork, commands
from tessera.cli.console import print_problem
from tessera.cli.streams import ErrorOutput, Output, ReaderGoneError
from tessera.errors import TesseraError
from tessera.language import tr
from tessera.services import Services
from tessera.storage.paths import user_home

_INTERRUPTED = 130  # what a shell reports after Ctrl+C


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
        problem = tr("There is not enough memory for this.")
    except ReaderGoneError:
        return 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    # By here the exception has let go of the command's memory.
    print_problem(problem)
    return 1


def _run_command(argv: list[str], load_drawing: Callable[[], Drawing]) -> int:
    try:
        arguments = _build_parser().parse_args(argv)
        function = _load_function(arguments.command, load_drawing)
        return function(arguments, Services(user_home()))
    finally:
        sys.stdout.flush()  # also after --help and --version, which leave by SystemExit


def _build_parser() -> ArgumentParser:
    description = tr(
        "See how language models cut text into tokens. With no command, opens the window on any FILEs."
    )
    parser = ArgumentParser(prog="tessera", description=description)
    parser.add_argument("--version", action="version", version=f"tessera {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in commands():
        subparser = subparsers.add_parser(
            command.name, help=command.summary, description=command.summary, allow_abbrev=False
        )
        subparser.set_defaults(command=command)
        subparser.add_argument("--json", action="store_true", help=tr("print JSON"))
        if command.takes:
            add_arguments = getattr(grammar, command.takes)
            add_arguments(subparser)
    return parser


def _load_function(
    command: Command, load_drawing: Callable[[], Drawing]
) -> Callable[[Namespace, Services], int]:
    """Import this command's module, and no other's."""
    module_name, function_name = command.runs.split(":")
    module = import_module(f"tessera.cli.{module_name}")
    function: Callable[..., int] = getattr(module, function_name)
    if command.needs:
        return partial(function, _when_called(command.needs, load_drawing))
    return function


def _when_called(work: QtWork, load_drawing: Callable[[], Drawing]) -> Callable[..., object]:
    """A function that needs Qt, loaded only when it is called, so that bad input is refused quickly."""

    def call(*values: object) -> object:
        function = getattr(load_drawing(), work)
        return function(*values)

    return call
