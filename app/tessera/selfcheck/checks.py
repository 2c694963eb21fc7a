"""The checks behind `tessera check`: everything that packaging tends to break."""

import io
import re
from collections.abc import Callable, Iterator
from functools import partial

from tessera.documents.reading import stream_text_from
from tessera.errors import TesseraError
from tessera.lessons.lesson_files import bundled_lessons, glossary
from tessera.lessons.preparing import prepare
from tessera.pricing import DEFAULT_MODEL
from tessera.selfcheck.specimens import saying
from tessera.services import Services
from tessera.storage.paths import bundled_folder, resource
from tessera.storage.samples import book, passages
from tessera.tokenizing.bundled import BUNDLED
from tessera.tokenizing.claude import ClaudeCounter, claude_available
from tessera.tokenizing.counters import count
from tessera.tokenizing.tokenizer_files import TokenizerFile, load_tokenizer_file
from tessera.training.export import tokenizer_json
from tessera.training.options import Algorithm, Options
from tessera.training.sources import Source, train_cancellably

Check = tuple[str, Callable[[], str]]
_SAMPLE = "Hello, world!"


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise TesseraError(otherwise)


def engine_checks(services: Services) -> Iterator[Check]:
    for name in BUNDLED:
        yield f"tokenizer {name}", partial(_tokenizer, services, name)
    yield "Claude estimate", partial(_claude, services)
    yield "prices", partial(_prices, services)
    yield "samples", _samples
    yield "text encodings", _encodings
    for kind, data in saying(_SAMPLE).items():
        yield f"reader .{kind}", partial(_reader, kind, data)
    for algorithm in (Algorithm.BPE, Algorithm.UNIGRAM):
        yield f"spawned training, {algorithm}", partial(_training, algorithm)
    yield "lessons", partial(_lessons, services)
    yield "manual and licences", _manual


def _tokenizer(services: Services, name: str) -> str:
    tokenizer = services.catalog.load(name)
    ids = tokenizer.tokenize(_SAMPLE).ids
    expect(
        tokenizer.decode(ids).lower().replace(" ", "") == "hello,world!", "its tokens decode to another text"
    )
    return f"{tokenizer.size:,} entries"


def _claude(services: Services) -> str:
    if not claude_available():
        return "ctok is not installed, so a stand-in is used"
    counts = [count(ClaudeCounter(generation), [_SAMPLE]) for generation in ("3.0", "4.8")]
    expect(all(counts), "ctok counted nothing")
    return "ctok counts both generations"


def _prices(services: Services) -> str:
    services.prices.model(DEFAULT_MODEL)
    return f"{len(services.prices.models)} models, dated {services.prices.date}"


def _samples() -> str:
    return f"a book of {len(book()):,} characters, and {len(passages())} languages"


def _encodings() -> str:
    samples = {
        "utf-16": "café",
        "cp1252": "“café”",
        "cp932": "こんにちは",
        "cp1251": "Все люди рождаются свободными",
    }
    for encoding, text in samples.items():
        read = "".join(stream_text_from(io.BytesIO(text.encode(encoding)), "sample"))
        expect(read == text, f"{encoding} was misread")
    return ", ".join(samples)


def _reader(kind: str, data: bytes) -> str:
    text = "".join(stream_text_from(io.BytesIO(data), f"sample.{kind}"))
    expect(text == _SAMPLE, f"it read {text!r}")
    return text


def _training(algorithm: Algorithm) -> str:
    source = Source(book()[:40_000])  # enough to get a process of its own
    history = train_cancellably(source, Options(algorithm, merges=50), lambda _: None, lambda: None).history
    tokenizer = load_tokenizer_file("check", TokenizerFile("tokenizer.json", tokenizer_json(history)))
    expect(tokenizer.decode(tokenizer.encode(_SAMPLE)) == _SAMPLE, "its tokens decode to another text")
    return history.stop_message()


def _lessons(services: Services) -> str:
    steps = [len(prepare(lesson, services.catalog).lesson.steps) for lesson in bundled_lessons()]
    expect(len(steps) == 10 and glossary(), "some are missing")
    return f"{len(steps)} lessons, {sum(steps)} steps"


def _manual() -> str:
    folder = bundled_folder("docs")
    pages = re.findall(r"\(([\w-]+\.md)\)", (folder / "index.md").read_text("utf-8"))
    pictures = [
        name for page in pages for name in re.findall(r"\((images/.+?)\)", (folder / page).read_text("utf-8"))
    ]
    licences = list(resource("licences").glob("*.txt"))
    expect(licences and all((folder / name).exists() for name in pictures), "some files are missing")
    return f"{len(pages)} pages, {len(licences)} licences"
