"""From a source of text to a training history, here or in a process of its own."""

import contextlib
import gc
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tessera.documents.reading import STREAM_LIMIT, files_in, stream_text, too_large
from tessera.errors import TesseraError, first_line
from tessera.storage.samples import book, rest_of_declaration
from tessera.training.corpus import WordCounter
from tessera.training.history import History
from tessera.training.options import Options, Split, Units
from tessera.training.trainer import ProgressCallback, TrainingProgress, train

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_SMALL_CORPUS = 30_000
_CHUNK = 1 << 20


class Source(NamedTuple):
    text: str = ""
    table: tuple[tuple[str, int], ...] = ()
    paths: tuple[Path, ...] = ()
    encoding: str | None = None

    def files(self) -> list[Path]:
        return [file for path in self.paths for file in files_in(path)]

    def size(self) -> int:
        """Characters of text, or bytes of files."""
        on_disk = sum(file.stat().st_size for file in self.files() if file.exists())
        return len(self.text) + sum(len(word) * count for word, count in self.table) + on_disk


class Outcome(NamedTuple):
    history: History
    skipped: list[str]


def _example(merges: int, split: Split = Split.WHITESPACE) -> Options:
    return Options(units=Units.CHARACTERS, split=split, merges=merges)


WORKED_EXAMPLES = {
    "bajo": (Source(table=(("bajo", 3),)), _example(10)),
    "hug": (Source(table=(("hug", 10), ("pug", 5), ("hugs", 5))), _example(2)),
    "low": (Source(table=(("low", 5), ("lower", 2), ("newest", 6), ("widest", 3))), _example(5)),
    "cat": (Source("the little cat played under the warm sun"), _example(10, Split.MARKER)),
}


def preset(name: str) -> tuple[Source, Options]:
    """A worked example, `book` or `languages`."""
    if name == "book":
        return Source(book()), Options(merges=2000)
    if name == "languages":
        return Source(rest_of_declaration()), Options(merges=3000)
    return WORKED_EXAMPLES[name]


def train_source(source: Source, options: Options, report: ProgressCallback = lambda _: None) -> Outcome:
    """A file in a folder that cannot be read is skipped and named; a file given by name must be readable."""
    counter, skipped = WordCounter(options), []
    total, read = max(1, source.size()), 0
    if source.paths and total > STREAM_LIMIT:
        raise too_large("The corpus", STREAM_LIMIT)

    def reported(chunks: Iterable[str]) -> Iterator[str]:
        nonlocal read
        for chunk in chunks:
            report(TrainingProgress("reading", min(1, read / total)))
            read += len(chunk)
            yield chunk

    counter.add_text(reported(source.text[at : at + _CHUNK] for at in range(0, len(source.text), _CHUNK)))
    for word, count in source.table:
        counter.add_word(word, count)
    for file in source.files():
        try:
            counter.add_text(reported(stream_text(file, encoding=source.encoding)))
        except TesseraError as error:
            if file in source.paths:
                raise
            skipped.append(str(error))
    try:
        corpus = counter.corpus()
    except TesseraError as error:
        names = ", ".join(map(str, source.paths[:3]))
        raise TesseraError(" ".join([f"{names}:"] * bool(names) + [str(error), *skipped[:1]])) from error
    del counter
    return Outcome(train(corpus, options, report), skipped)


def train_cancellably(
    source: Source, options: Options, report: ProgressCallback, checkpoint: Callable[[], None]
) -> Outcome:
    """`checkpoint` raises to cancel. All but a tiny corpus trains in a process that is then killed."""
    if not source.paths and len(source.text) < _SMALL_CORPUS:
        return train_source(source, options, report)
    import multiprocessing

    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    inbox, outbox = context.Pipe(duplex=False)
    process = context.Process(target=_train_and_send, args=(inbox, sender), daemon=True)
    try:
        process.start()
        sender.close()
        inbox.close()
        # On Windows, a child that dies while starting leaves both pipes open. So nothing here waits on one.
        threading.Thread(target=_hand_over, args=(outbox, source, options), daemon=True).start()
        while True:
            checkpoint()
            alive = process.is_alive()
            message = receiver.recv() if receiver.poll(0.05) else None
            if message is None and not alive:
                raise EOFError
            if isinstance(message, Outcome):
                return message
            if isinstance(message, str):
                raise TesseraError(message)
            if message:
                report(message)
    except (EOFError, OSError) as error:
        raise TesseraError(
            "Training stopped unexpectedly, perhaps for lack of memory. Nothing was saved."
        ) from error
    finally:
        if process.pid:
            process.kill()
            process.join()
        sender.close()
        receiver.close()


def _hand_over(outbox: "Connection", source: Source, options: Options) -> None:
    with outbox, contextlib.suppress(OSError):
        outbox.send((source, options))


def _train_and_send(inbox: "Connection", sender: "Connection") -> None:
    import multiprocessing

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()
    gc.disable()  # training makes millions of objects and no cycles
    try:
        source, options = inbox.recv()
        sender.send(train_source(source, options, sender.send))
    except TesseraError as error:
        sender.send(str(error))
    except Exception as error:
        sender.send(f"Training failed: {first_line(error)}.")
