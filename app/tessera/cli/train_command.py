"""train."""

import gc
import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tessera.cli.console import print_json, print_problem, print_table
from tessera.cli.inputs import STANDARD_INPUT, Inputs
from tessera.cli.progress_bar import progress_bar
from tessera.errors import TesseraError
from tessera.language import tr
from tessera.services import Services
from tessera.storage.atomic import write_atomically
from tessera.training.export import TrainedFormat, exported
from tessera.training.history import History
from tessera.training.options import Algorithm, Options, Score, Split, Units
from tessera.training.sources import Source, train_source
from tessera.training.suggesting import writing_of_history

_MERGES_LISTED = 20


def train(arguments: Namespace, services: Services) -> int:
    options = _chosen_options(arguments)
    out = Path(arguments.out)
    paths = tuple(Path(file) for file in arguments.files if file != STANDARD_INPUT)
    _check_destination(out, paths)
    inputs = Inputs(arguments)
    piped = "".join(inputs.chunks(STANDARD_INPUT)) if STANDARD_INPUT in arguments.files else ""
    source = Source(text=piped, paths=paths, reading=inputs.options)
    with progress_bar() as report, _without_garbage_collection():
        history, remarks = train_source(source, options, report)
        write_atomically(out, exported(history, _format_of(out)))
    inputs.remarks.add(remarks)
    if arguments.json:
        print_json(_as_json(history) | {"notes": inputs.notes_for_json()})
    else:
        _print_summary(history, out)
        inputs.print_notes()
        if writing_of_history(history).is_broken_by(options.split):
            print_problem(tr("This split cuts words at each vowel sign or accent. Try --split o200k."))
    return 0


def _chosen_options(arguments: Namespace) -> Options:
    return Options(
        algorithm=Algorithm(arguments.algorithm),
        units=Units(arguments.units),
        split=Split(arguments.split),
        merges=arguments.merges,
        vocab_size=arguments.vocab_size,
        min_count=arguments.min_count,
        special_tokens=tuple(dict.fromkeys(arguments.special)),
        score=Score(arguments.score),
    )


def _check_destination(out: Path, corpus: tuple[Path, ...]) -> None:
    if os.path.realpath(out) in map(os.path.realpath, corpus):
        message = tr("{file} is part of the corpus, so it was not replaced. Choose another --out.")
        raise TesseraError(message.format(file=out))
    if not os.path.isdir(out.parent):
        raise TesseraError(tr("Cannot save {file}: its folder does not exist.").format(file=out))


def _format_of(out: Path) -> TrainedFormat:
    return (
        TrainedFormat.TIKTOKEN if out.suffix.lower() == TrainedFormat.TIKTOKEN.value else TrainedFormat.JSON
    )


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Spare training the collector's searches, as it makes millions of objects and no cycles."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _as_json(history: History) -> dict[str, object]:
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
    return {
        "merges": merges,
        "rounds": rounds,
        "stop_reason": history.stop_reason,
        "message": history.stop_message(),
        "start_tokens": history.start_tokens,
        "symbols": len(history.alphabet),
    }


def _print_summary(history: History, out: Path) -> None:
    rows = []
    for number, step in enumerate(history.steps[:_MERGES_LISTED], 1):
        remark = tr("tie") if step.tie else ""
        rows.append((number, history.shown_pair(step), step.occurrences, step.tokens_left, remark))
    if rows:
        headings = (tr("Merge"), tr("Pair"), tr("Count"), tr("Tokens left"), "")
        print_table([headings, *rows])
    print(history.stop_message(), tr("Saved {file}.").format(file=out))
