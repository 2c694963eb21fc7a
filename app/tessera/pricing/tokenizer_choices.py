"""Which of the user's tokenizers counts for a model or for a family of them."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from tessera.pricing.families import FAMILIES, ModelFamily, family_of
from tessera.pricing.prices import Accuracy, Model
from tessera.storage.stored_file import StoredFile
from tessera.tokenizing.library import Stored

_VERSION = 1
# Every file that is known by its hash is smaller, and hashing a large one would hold up the start.
_LARGEST_KNOWN_FILE = 10_000_000

# What a choice is made for: a family, or the model of this name.
ChoiceSubject = ModelFamily | str


class _ChoicesFile(msgspec.Struct):
    """Each value names a tokenizer's folder in the library, which stays when the tokenizer is renamed."""

    models: dict[str, str] = {}
    families: dict[str, str] = {}


class _AddedTokenizer(NamedTuple):
    name: str
    # The family whose maker's own file it is.
    known_as: ModelFamily | None


class TokenizerChoices:
    def __init__(self, path: Path) -> None:
        self._file = StoredFile(path, _ChoicesFile, _VERSION)
        self._chosen = _ChoicesFile()
        self._by_folder: dict[str, _AddedTokenizer] = {}

    @property
    def problem(self) -> str:
        return self._file.problem

    def read(self, library: Iterable[Stored]) -> None:
        self._chosen = self._file.read()
        self._by_folder = {
            stored.folder.name: _AddedTokenizer(stored.name, _known_as(stored)) for stored in library
        }

    def chosen_for(self, subject: ChoiceSubject) -> str:
        """The tokenizer's name. It is empty if none was chosen, or if that one has been removed."""
        tokenizer = self._tokenizer_for(subject)
        return tokenizer.name if tokenizer else ""

    def choose(self, subject: ChoiceSubject, stored: Stored | None) -> None:
        """None takes the choice back."""
        chosen = self._file.read()
        if isinstance(subject, ModelFamily):
            folders, key = chosen.families, subject.key
        else:
            folders, key = chosen.models, subject
        if stored:
            folders[key] = stored.folder.name
        else:
            folders.pop(key, None)
        self._file.replace(msgspec.to_builtins(chosen))

    def family_known_by(self, name: str) -> ModelFamily | None:
        """The family whose maker's own file this tokenizer was added from."""
        return next((each.known_as for each in self._by_folder.values() if each.name == name), None)

    def applied_to(self, model: Model) -> Model:
        """The model's own choice comes first, then its family's, then its maker's file if that is here."""
        family = family_of(model)
        tokenizer = self._tokenizer_for(model.name) or self._named_in_entry(model)
        if tokenizer is None and family and model.accuracy is not Accuracy.EXACT:
            tokenizer = self._tokenizer_for(family) or self._makers_file(family)
        if tokenizer is None:
            return model
        is_makers_file = family is not None and tokenizer.known_as == family
        is_vouched_for = tokenizer.name == model.tokenizer and model.accuracy is Accuracy.EXACT
        return replace(
            model,
            tokenizer=tokenizer.name,
            accuracy=Accuracy.EXACT if is_makers_file or is_vouched_for else Accuracy.STAND_IN,
            claude=None,
            tokenizer_is_added=True,
        )

    def _tokenizer_for(self, subject: ChoiceSubject) -> _AddedTokenizer | None:
        if isinstance(subject, ModelFamily):
            return self._by_folder.get(self._chosen.families.get(subject.key, ""))
        return self._by_folder.get(self._chosen.models.get(subject, ""))

    def _named_in_entry(self, model: Model) -> _AddedTokenizer | None:
        """The user's own prices for a model can name an added tokenizer too."""
        return next((each for each in self._by_folder.values() if each.name == model.tokenizer), None)

    def _makers_file(self, family: ModelFamily) -> _AddedTokenizer | None:
        return next((each for each in self._by_folder.values() if each.known_as == family), None)


def _known_as(stored: Stored) -> ModelFamily | None:
    sha256 = None if stored.trained else stored.sha256(up_to=_LARGEST_KNOWN_FILE)
    return next((family for family in FAMILIES if family.sha256 == sha256), None)
