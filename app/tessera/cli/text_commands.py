"""count, encode, decode and text."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from tessera.cli.console import (
    chosen_tokenizer,
    display_name,
    prices_in_use,
    print_json,
    print_problem,
    read_chunks,
)
from tessera.documents.reading import files_in
from tessera.errors import TesseraError
from tessera.pricing.prices import Accuracy
from tessera.quoting.counting import Method, method_for
from tessera.services import Services
from tessera.tokenizing.bundled import DEFAULT_TOKENIZER
from tessera.tokenizing.counters import encode_stream
from tessera.tokenizing.id_lists import parse_ids


def count_files(arguments: Namespace, services: Services, counter: str) -> tuple[dict[str, int], list[str]]:
    """Each readable file's count, and a message for each of the others."""
    services.counters.count(counter, [])  # a bad tokenizer is one message, not one a file
    counts: dict[str, int] = {}
    problems = []
    expanded = (
        [str(file) for file in files_in(Path(name))] if os.path.isdir(name) else [name]
        for name in arguments.files
    )
    for file in (file for files in expanded for file in files):
        try:
            counts[file] = counts.get(file, 0) + services.counters.count(
                counter, read_chunks(file, arguments), allow_special=arguments.allow_special
            )
        except TesseraError as error:
            print_problem(error)
            problems.append(str(error))
    return counts, problems


def chosen_method(arguments: Namespace, services: Services) -> Method:
    if arguments.model:
        return method_for(prices_in_use(services).model(arguments.model))
    chosen_tokenizer(arguments, services)
    return Method(arguments.tokenizer or DEFAULT_TOKENIZER, Accuracy.EXACT, "")


def count(arguments: Namespace, services: Services) -> int:
    method = chosen_method(arguments, services)
    counts, problems = count_files(arguments, services, method.counter)
    if not counts:
        return 1
    total = sum(counts.values())
    if arguments.json:
        files = [{"path": file, "tokens": tokens} for file, tokens in counts.items()]
        summary = {"tokens": total, "tokenizer": method.counter, "accuracy": method.accuracy, "files": files}
        print_json(summary | {"note": method.explanation, "errors": problems})
    else:
        for file, tokens in counts.items() if len(counts) > 1 else ():
            print(f"{tokens:>12,}  {display_name(file)}")
        print(f"{total:,} {'token' if total == 1 else 'tokens'} ({method.counter}, {method.accuracy})")
        if method.accuracy != Accuracy.EXACT:
            print(method.explanation)
    return 1 if problems else 0


def encode(arguments: Namespace, services: Services) -> int:
    tokenizer = chosen_tokenizer(arguments, services)
    chunks = read_chunks(arguments.files[0], arguments)
    separator = "["
    for ids in encode_stream(tokenizer, chunks, allow_special=arguments.allow_special):
        if len(ids):
            sys.stdout.write(separator + ", ".join(map(str, ids.tolist())))
            separator = ", "
    print("[]" if separator == "[" else "]")
    return 0


def decode(arguments: Namespace, services: Services) -> int:
    tokenizer = chosen_tokenizer(arguments, services)
    name = display_name(arguments.files[0])
    ids = parse_ids("".join(read_chunks(arguments.files[0], arguments)), name)
    try:
        decoded = tokenizer.decode(ids)
    except TesseraError as error:
        raise TesseraError(f"{name}: {error}") from error
    if arguments.json:
        print_json({"text": decoded})
    else:
        sys.stdout.write(decoded)
    return 0


def text(arguments: Namespace, services: Services) -> int:
    chunks = read_chunks(arguments.files[0], arguments)
    if arguments.json:
        print_json({"text": "".join(chunks)})
    else:
        sys.stdout.writelines(chunks)
    return 0
