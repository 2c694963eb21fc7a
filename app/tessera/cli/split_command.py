"""split."""

from argparse import Namespace
from pathlib import Path

from tessera.cli.console import print_json, print_table
from tessera.cli.counting import chosen_method, structure_of
from tessera.cli.inputs import Inputs, stem_of
from tessera.errors import TesseraError
from tessera.language import tr, tr_plural
from tessera.quoting.part_files import save_parts
from tessera.quoting.splitting import split_text
from tessera.services import Services


def split(arguments: Namespace, services: Services) -> int:
    [file] = arguments.files
    counter = services.counters.of(chosen_method(arguments, services), allow_special=arguments.allow_special)
    inputs = Inputs(arguments)
    structure = structure_of(file, inputs, services)
    draft = structure.draft(inputs.plan)
    if not draft.text:
        raise TesseraError(tr("{file} is empty, so there is nothing to split.").format(file=file))
    parts = split_text(draft.text, arguments.max_tokens, counter, structure.chapter_starts(draft))
    paths = save_parts((part.text for part in parts), len(parts), Path(arguments.out), stem_of(file))
    saved = list(zip(paths, parts, strict=True))
    if arguments.json:
        listed = [{"path": str(path), "tokens": part.tokens, "ends_at": part.ends_at} for path, part in saved]
        print_json({"parts": listed, "notes": inputs.notes_for_json()})
    else:
        print_table([(path, _tokens(part.tokens)) for path, part in saved])
        inputs.print_notes()
    return 0


def _tokens(number: int) -> str:
    return tr_plural("{count:,} token", "{count:,} tokens", number).format(count=number)
