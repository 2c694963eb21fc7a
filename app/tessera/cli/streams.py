"""Standard output and standard error, which can be closed, on a full disk or without a reader."""

import contextlib
import io
import os
from collections.abc import Iterable, Iterator
from typing import TextIO

from tessera.errors import file_errors
from tessera.language import tr


class ReaderGoneError(Exception):
    """The other end of the pipe has all that it wants, as `head` does."""


class Output:
    """A standard stream in UTF-8. Its failures are not OSErrors, which argparse would swallow."""

    encoding = "utf-8"

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self.failed = False
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=self.encoding, errors="backslashreplace", newline="\n")

    def write(self, text: str) -> int:
        with self._watching():
            self._open_stream().write(text)
        return len(text)

    def writelines(self, chunks: Iterable[str]) -> None:
        for chunk in chunks:
            self.write(chunk)

    def flush(self) -> None:
        if self._stream is not None:
            with self._watching():
                self._stream.flush()

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def fileno(self) -> int:
        """The descriptor, through which a progress bar learns the terminal's width."""
        return self._open_stream().fileno()

    def _open_stream(self) -> TextIO:
        if self._stream is None:
            raise OSError(tr("it is closed"))
        return self._stream

    @contextlib.contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failed = True
            self._discard_the_rest()
            self._report(error)

    def _report(self, error: OSError) -> None:
        if isinstance(error, BrokenPipeError):
            raise ReaderGoneError from error
        with file_errors(tr("Cannot write the output: {cause}.")):
            raise error

    def _discard_the_rest(self) -> None:
        """Send the stream nowhere. Python flushes once more as it exits, and would complain again."""
        if self._stream is not None:
            with contextlib.suppress(OSError), io.FileIO(os.devnull, "w") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())


class ErrorOutput(Output):
    def _report(self, error: OSError) -> None:
        """Say nothing. There is nowhere left to say it, so only the exit status tells."""
