"""The checks behind `tessera check`: everything that packaging tends to break."""

import io
from collections.abc import Callable, Iterator
from functools import partial

from tessera.costs.prices import DEFAULT_MODEL
from tessera.documents.reading import stream_text_from
from tessera.errors import TesseraError
from tessera.storage.paths import read_compressed, resource
from tessera.tokenizing.bundled import BUNDLED
from tessera.tokenizing.claude import claude_available
from tessera.workflows.services import Services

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
    counts = [services.counters.count(f"ctok {generation}", [_SAMPLE]) for generation in ("3.0", "4.8")]
    expect(all(counts), "ctok counted nothing")
    return "ctok counts both generations"


def _prices(services: Services) -> str:
    services.prices.model(DEFAULT_MODEL)
    return f"{len(services.prices.models)} models, dated {services.prices.date}"


def _samples() -> str:
    sizes = [len(read_compressed(resource("samples", name))) for name in ("moby-dick.txt.gz", "udhr.json.gz")]
    return f"{sum(sizes):,} bytes"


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
