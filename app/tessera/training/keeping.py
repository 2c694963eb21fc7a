"""Put a trained tokenizer in the user's library."""

from tessera.errors import TesseraError
from tessera.tokenizing.catalog import Catalog
from tessera.training.export import as_tokenizer, as_tokenizer_file
from tessera.training.runs import TrainedRun


def keep_trained(catalog: Catalog, name: str, run: TrainedRun) -> str:
    """Store the tokenizer with its history. Gives the problem, or "" if there was none.

    A tokenizer that cannot be stored stays usable until the program closes, so the run is not lost.
    """
    try:
        catalog.add(name, as_tokenizer_file(run.history), run.files(), corpus=run.corpus)
    except TesseraError as error:
        catalog.keep_for_now(as_tokenizer(name, run.history))
        return str(error)
    return ""
