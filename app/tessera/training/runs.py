"""A finished run with what is known of its corpus, as the laboratory shows it and the library stores it."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from msgspec import to_builtins

from tessera.storage.samples import passages
from tessera.storage.stored_file import StoredFile
from tessera.tokenizing.library import HISTORY, Stored
from tessera.training.history import History, read_history
from tessera.training.resizing import kept_at
from tessera.training.trial_texts import TrialTexts

TRIAL_TEXTS = "trial-texts.json"
_VERSION = 1
_SHORTEST_PASSAGE = 120
LONGEST_PASSAGE = 600


@dataclass(frozen=True, eq=False)
class TrainedRun:
    name: str
    history: History
    # Both are empty for a run that was stored without them.
    corpus: str = ""
    texts: TrialTexts = field(default_factory=TrialTexts)
    # Where the library has it, if it was read from there.
    folder: Path | None = None

    def kept_at(self, learned: int) -> Self:
        return type(self)(self.name, kept_at(self.history, learned), self.corpus, self.texts)

    def passage(self) -> str:
        """A few lines to try it on, which are unseen if any are known to be."""
        chosen = ""
        for line in self.texts.unseen or passages()["English"].splitlines():
            if len(chosen) < _SHORTEST_PASSAGE:
                chosen = f"{chosen} {line}".strip()
        return chosen[:LONGEST_PASSAGE]

    def files(self) -> dict[str, bytes]:
        """What is stored beside the tokenizer, by file name."""
        texts = json.dumps(to_builtins(self.texts) | {"version": _VERSION})
        return {HISTORY: self.history.to_json(), TRIAL_TEXTS: texts.encode()}


def read_run(stored: Stored) -> TrainedRun:
    """A stored run. It replays without its trial texts, if those are missing or damaged."""
    texts = StoredFile(stored.folder / TRIAL_TEXTS, TrialTexts, _VERSION).read()
    return TrainedRun(
        stored.name, read_history(stored.folder / HISTORY), stored.particulars.corpus, texts, stored.folder
    )
