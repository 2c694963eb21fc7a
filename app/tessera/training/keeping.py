"""Put a trained tokenizer in the user's library."""

from tessera.errors import TesseraError
from tessera.tokenizing.catalog import Catalog
from tessera.tokenizing.library import HISTORY
from tessera.training.export import as_tokenizer, as_tokenizer_file
from tessera.training.history import History


def keep_trained(catalog: Catalog, name: str, history: History) -> str:
    """Store the tokenizer with its history. Gives the problem, or "" if there was none.

    A tokenizer that cannot be stored stays usable until the program closes, so the run is not lost.
    """
    try:
        catalog.add(name, as_tokenizer_file(history), {HISTORY: history.to_json()})
    except TesseraError as error:
        catalog.keep_for_now(as_tokenizer(name, history))
        return str(error)
    return ""
