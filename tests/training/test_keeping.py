from histories import worked
from tessera.tokenizing.library import HISTORY
from tessera.training.history import read_history
from tessera.training.keeping import keep_trained
from tessera.training.runs import TrainedRun, read_run
from tessera.training.sources import Preset, preset
from tessera.training.trial_texts import trial_texts


def test_a_tokenizer_is_stored_with_its_history(services):
    history = worked(Preset.HUG)
    run = TrainedRun("run", history, "hug, pug", trial_texts(preset(Preset.HUG).source))
    assert keep_trained(services.catalog, "mine", run) == ""
    stored = services.catalog.stored()["mine"]
    assert stored.trained
    assert read_history(stored.folder / HISTORY) == history
    services.catalog.rename("mine", "ours")
    stored = services.catalog.stored()["ours"]
    assert stored.particulars == ("BPE", 8, "hug, pug")
    assert read_run(stored).texts == run.texts


def test_a_tokenizer_that_cannot_be_stored_stays_usable(services):
    services.home.write_text("a file, where the folder should be")
    assert "Cannot save" in keep_trained(services.catalog, "mine", TrainedRun("run", worked(Preset.HUG)))
    assert not services.catalog.stored()
    assert services.catalog.load("mine").encode("hugs").tolist() == [7, 5]
