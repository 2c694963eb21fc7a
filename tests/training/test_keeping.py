from histories import worked
from tessera.tokenizing.library import HISTORY
from tessera.training.history import read_history
from tessera.training.keeping import keep_trained
from tessera.training.sources import Preset


def test_a_tokenizer_is_stored_with_its_history(services):
    history = worked(Preset.HUG)
    assert keep_trained(services.catalog, "mine", history) == ""
    stored = services.catalog.stored()["mine"]
    assert stored.trained
    assert read_history(stored.folder / HISTORY) == history


def test_a_tokenizer_that_cannot_be_stored_stays_usable(services):
    services.home.write_text("a file, where the folder should be")
    assert "Cannot save" in keep_trained(services.catalog, "mine", worked(Preset.HUG))
    assert not services.catalog.stored()
    assert services.catalog.load("mine").encode("hugs").tolist() == [7, 5]
