from histories import trained
from tessera.training.run_comparison import Yardstick, measured
from tessera.training.runs import TrainedRun
from tessera.training.trial_texts import TrialTexts, UnseenKind


def test_a_tiny_example_does_not_set_the_text_for_a_longer_run():
    few_words = TrialTexts(unseen=["hush"], unseen_kind=UnseenKind.NEW_WORDS)
    prose = TrialTexts(unseen=["All human beings are born free."], unseen_kind=UnseenKind.DECLARATION)
    tiny = TrainedRun("Tiny", trained("hug hug"), "hug", few_words)
    book = TrainedRun("Book", trained("the whale and the sea"), "whale", prose)
    assert "Book has not seen" in measured([tiny, book], Yardstick.UNSEEN, "", lambda: None).note
