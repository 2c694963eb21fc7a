"""How much text Tessera takes."""

from tessera.errors import TesseraError
from tessera.language import tr

MEGABYTE = 1_000_000
EDITOR_LIMIT = 50 * MEGABYTE
STREAM_LIMIT = 500 * MEGABYTE


def too_large(name: object, limit: int) -> TesseraError:
    if limit == EDITOR_LIMIT:
        message = tr("{file} is over the limit of {limit} MB for the editor. Open it in parts.")
    else:
        message = tr("{file} is over the limit of {limit} MB.")
    return TesseraError(message.format(file=name, limit=limit // MEGABYTE))
