"""train."""

import gc
import os
import sys
from argparse import Namespace
from pathlib import Path

from tessera.cli.console import print_json, print_problem, print_table, read_chunks
from tessera.errors import TesseraError
from tessera.services import Services
from tessera.storage.atomic import write_atomically
from tessera.training.export import tiktoken_file, tokenizer_json
from tessera.training.history import History
from tessera.training.options import Options
from tessera.training.sources import Source, train_source
from tessera.training.trainer import TrainingProgress

_BAR = 30
_LISTED = 20


def _draw_bar(progress: TrainingProgress) -> None:
    filled = "#" * round(progress.fraction * _BAR)
    print(
        f"\r{progress.stage:9}[{filled:.<{_BAR}}] {progress.fraction:4.0%}",
        end="",
        file=sys.stderr,
        flush=True,
    )


def train(arguments: Namespace, services: Services) -> int:
    options = Options(
        arguments.algorithm,
        arguments.units,
        arguments.split,
        arguments.merges,
        arguments.vocab_size,
        arguments.min_count,
        tuple(dict.fromkeys(arguments.special)),
    )
    out, paths = Path(arguments.out), tuple(Path(file) for file in arguments.files if file != "-")
    if os.path.realpath(out) in map(os.path.realpath, paths):
        raise TesseraError(f"{out} is part of the corpus, so it was not replaced. Choose another --out.")
    if not os.path.isdir(out.parent):
        raise TesseraError(f"Cannot save {out}: its folder does not exist.")
    piped = "".join(read_chunks("-", arguments)) if "-" in arguments.files else ""
    on_terminal = sys.stderr.isatty()
    gc.disable()  # training makes millions of objects and no cycles
    try:
        history, skipped = train_source(
            Source(piped, (), paths, arguments.encoding),
            options,
            _draw_bar if on_terminal else lambda _: None,
        )
        write_atomically(
            out, tiktoken_file(history) if out.suffix == ".tiktoken" else tokenizer_json(history)
        )
    finally:
        gc.freeze()
        gc.enable()
        if on_terminal:
            print("\r" + " " * (_BAR + 17) + "\r", end="", file=sys.stderr)
    for problem in skipped:
        print_problem(f"skipped: {problem}")
    _print_json(history) if arguments.json else _print_summary(history, out)
    return 0


def _print_json(history: History) -> None:
    merges = [
        {
            "left": step.left,
            "right": step.right,
            "count": step.occurrences,
            "tokens": step.tokens_left,
            "score": step.score,
            "tie": step.tie,
        }
        for step in history.steps
    ]
    rounds = [
        {"size": each.size, "log_likelihood": each.likelihood, "tokens": each.tokens_left}
        for each in history.rounds
    ]
    start = {"start_tokens": history.start_tokens, "symbols": len(history.alphabet)}
    print_json(
        {
            "merges": merges,
            "rounds": rounds,
            "stop_reason": history.stop_reason,
            "message": history.stop_message(),
            **start,
        }
    )


def _print_summary(history: History, out: Path) -> None:
    rows = [
        (
            number,
            f"{history.shown(step.left)} + {history.shown(step.right)}",
            step.occurrences,
            step.tokens_left,
            "tie" * step.tie,
        )
        for number, step in enumerate(history.steps[:_LISTED], 1)
    ]
    if rows:
        print_table([("Step", "Merge", "Count", "Tokens left", ""), *rows])
    print(f"{history.stop_message()} Saved {out}.")
