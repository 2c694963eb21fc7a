"""The `vocab` command: list or search a tokenizer's vocabulary."""

import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from tessera.cli.console import chosen_tokenizer, print_table
from tessera.cli.inputs import Inputs
from tessera.services import Services
from tessera.storage.csv_export import csv_text
from tessera.tokenizing.counters import encode_stream

if TYPE_CHECKING:
    from tessera.tokenizing.vocabulary import Query


def vocab(arguments: Namespace, services: Services) -> int:
    from tessera.tokenizing.vocabulary import Vocabulary

    tokenizer = chosen_tokenizer(arguments, services)
    vocabulary = Vocabulary(tokenizer)
    counts = vocabulary.counts_in(None)
    if arguments.document:
        inputs = Inputs(arguments)
        for ids in encode_stream(tokenizer, inputs.chunks(arguments.document)):
            counts += vocabulary.counts_in(ids)
        inputs.print_notes()
    rows = vocabulary.select(_query(arguments), counts).tolist()
    if arguments.json:
        sys.stdout.write(vocabulary.json_text(rows, counts))
    elif arguments.csv:
        sys.stdout.write(csv_text(vocabulary.table(rows, counts)))
    else:
        print_table(list(vocabulary.table(rows, counts)))
    return 0


def _query(arguments: Namespace) -> "Query":
    from tessera.tokenizing.token_kinds import TokenKind
    from tessera.tokenizing.vocabulary import Query, SearchBy, VocabularyColumn

    # On the command line a kind has a hyphen for its space, so that it needs no quotes.
    kind = TokenKind(arguments.kind.replace("-", " ")) if arguments.kind else None
    return Query(
        search=arguments.search,
        by=SearchBy(arguments.by),
        kind=kind,
        script=arguments.script.title(),
        in_document=bool(arguments.document),
        sort=VocabularyColumn(arguments.sort),
        descending=arguments.descending,
    )
