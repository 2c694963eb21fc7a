"""How a model's tokens are counted, and how far to trust the count."""

from typing import NamedTuple

from tessera.language import tr
from tessera.pricing.prices import Accuracy, Model
from tessera.tokenizing.catalog import Catalog
from tessera.tokenizing.claude import ClaudeCounter, claude_available
from tessera.tokenizing.counters import Counter, TokenizerCounter

_CLAUDE_NEW_TOKENIZER = (4, 7)


class Method(NamedTuple):
    """Counting is done by ctok where `claude` names one of its generations, and otherwise by `tokenizer`."""

    tokenizer: str
    accuracy: Accuracy = Accuracy.EXACT
    explanation: str = ""
    claude: str | None = None

    @property
    def name(self) -> str:
        """What does the counting, for people to read."""
        return f"ctok {self.claude}" if self.claude else self.tokenizer


def method_for(model: Model) -> Method:
    if model.claude and claude_available():
        why = tr(
            "Claude's tokenizer is not published. This count is from ctok, an unofficial reconstruction."
        )
        return Method(model.tokenizer, Accuracy.ESTIMATE, why, model.claude)
    if model.accuracy is Accuracy.EXACT:
        why = tr("Counted with {tokenizer}, this model's own tokenizer.")
        return Method(model.tokenizer, Accuracy.EXACT, why.format(tokenizer=model.tokenizer))
    if model.tokenizer_is_added:
        why = tr(
            "Counted with {tokenizer}, which you chose. Tessera cannot tell that it is this model's own "
            "tokenizer; if it is, the count is exact."
        )
        return Method(model.tokenizer, Accuracy.STAND_IN, why.format(tokenizer=model.tokenizer))
    why = tr("This model's own tokenizer is not available, so {tokenizer} stands in for it.")
    sentences = [why.format(tokenizer=model.tokenizer)]
    if model.claude:
        sentences.append(_how_high_claude_runs(model.claude))
    return Method(model.tokenizer, Accuracy.STAND_IN, " ".join(sentences))


def _how_high_claude_runs(generation: str) -> str:
    """ctok's count over o200k_base's, on the bundled book and the Declaration."""
    numbers = tuple(int(number) for number in generation.split("."))
    if numbers < _CLAUDE_NEW_TOKENIZER:
        return tr(
            "It runs low in most languages: this Claude's count is about 1.1 times as high in English, "
            "1.6 times in German and 2.5 times in Hindi."
        )
    return tr(
        "It runs low in most languages: this Claude's count is about 1.5 times as high in English, "
        "2.2 times in German and 2.5 times in Hindi."
    )


class Counters:
    """Hands out each method's counter. Claude's are kept, as they remember the words that they have met."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._claude: dict[str, ClaudeCounter] = {}

    def of(self, method: Method, *, allow_special: bool = False) -> Counter:
        """It may have to load a tokenizer. Equal counters give equal counts."""
        if method.claude:
            return self._claude.setdefault(method.claude, ClaudeCounter(method.claude))
        return TokenizerCounter(self._catalog.load(method.tokenizer), allow_special)
