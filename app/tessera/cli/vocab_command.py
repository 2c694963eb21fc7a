"""vocab."""

import sys
from argparse import Namespace

from tessera.cli.console import chosen_tokenizer, print_table, read_chunks
from tessera.services import Services
from tessera.storage.csv_export import csv_text
from tessera.tokenizing.counters import encode_stream


def vocab(arguments: Namespace, services: Services) -> int:
    from tessera.tokenizing.vocabulary import Query, Vocabulary

    tokenizer = chosen_tokenizer(arguments, services)
    vocabulary = Vocabulary(tokenizer)
    counts = vocabulary.counts_in(None)
    if arguments.document:
        for ids in encode_stream(tokenizer, read_chunks(arguments.document, arguments)):
            counts += vocabulary.counts_in(ids)
    query = Query(
        arguments.search,
        arguments.by,
        arguments.kind.replace("-", " "),
        arguments.script.title(),
        bool(arguments.document),
        arguments.sort,
        arguments.descending,
    )
    rows = vocabulary.select(query, counts).tolist()
    if arguments.json:
        sys.stdout.write(vocabulary.json_text(rows, counts))
    elif arguments.csv:
        sys.stdout.write(csv_text(vocabulary.table(rows, counts)))
    else:
        print_table(list(vocabulary.table(rows, counts)))
    return 0
