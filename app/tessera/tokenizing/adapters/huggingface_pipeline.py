"""What the steps listed in a tokenizer.json imply: where it can be cut, and what it loses."""

from collections.abc import Iterable
from typing import Any

from tessera.language import tr
from tessera.tokenizing.cuts import NO_CUTS, ONLY_SPACES, SPACE_AFTER_WORDS, WORD_ENDS, CutRule
from tessera.tokenizing.pattern_branches import splits_at_word_ends, stays_within_words
from tessera.tokenizing.protocol import TokenizerAlgorithm
from tessera.tokenizing.spelling import SPACE_MARKER

_Step = dict[str, Any]
_DECOMPOSING_FORMS = {"NFD", "NFKC", "NFKD", "Precompiled"}
_UNICODE_FORMS = _DECOMPOSING_FORMS | {"NFC", "Nmt"}
_LOCAL_NORMALISERS = _UNICODE_FORMS | {"BertNormalizer", "Lowercase", "StripAccents", "Prepend"}
_DROP_WHITE_SPACE = {"BertPreTokenizer", "Whitespace", "WhitespaceSplit"}
_NEVER_SPLIT = {"Prepend", "Replace", "Metaspace", "ByteFallback", "Fuse", "Strip"}
_A_SPACE = {"String": " "}
_SPACE_PATTERNS = (_A_SPACE, {"Regex": " {2,}"})


class Pipeline:
    """The steps that come before and after a tokenizer's model."""

    def __init__(self, config: dict[str, Any]) -> None:
        self._normalisers = _flatten(config.get("normalizer"))
        self._splitters = _flatten(config.get("pre_tokenizer"))
        self._added: list[dict[str, Any]] = config.get("added_tokens") or []
        self._has_added_word = any(map(_ends_as_a_word, self._added))
        steps = self._normalisers + self._splitters + _flatten(config.get("decoder"))
        self._types = {step.get("type") for step in steps}
        self.byte_level = "ByteLevel" in self._types
        self.space_marker = _space_marker(steps)

    def with_spaces(self, spelling: str) -> str:
        """A spelling from the vocabulary, with a space for each space marker."""
        return spelling.replace(self.space_marker or " ", " ")

    def cut_rule(self, algorithm: TokenizerAlgorithm, spellings: Iterable[str]) -> CutRule:
        """Where a text can be cut. Unless every step is known to work word by word, it is encoded whole."""
        if not all(map(_is_local, self._normalisers)):
            return NO_CUTS
        if any(map(_takes_spaces_after_a_word, self._added)):
            return NO_CUTS
        # The start of a text is marked again after each added token.
        if "Prepend" in self._types and self._has_added_word:
            return NO_CUTS
        rule = self._splitter_cuts() or self._cuts_without_a_splitter(algorithm, spellings)
        return rule.avoiding(self.with_spaces(_as_matched(token)) for token in self._added)

    def loss(self, *, has_byte_fallback: bool) -> str:
        """A sentence for each thing that decoding cannot bring back."""
        sentences = []
        if "Lowercase" in self._types or any(step.get("lowercase") for step in self._normalisers):
            sentences.append(tr("It lower-cases the text."))
        if "StripAccents" in self._types or any(map(_bert_strips_accents, self._normalisers)):
            sentences.append(tr("It drops accents."))
        if self._types & _UNICODE_FORMS:
            sentences.append(tr("It rewrites some characters in a standard form."))
        if self._types & _DROP_WHITE_SPACE:
            sentences.append(tr("It forgets line breaks and extra spaces."))
        elif self.space_marker:
            sentences.append(tr("It reads a typed {marker} as a space.").format(marker=self.space_marker))
        elif any(step.get("add_prefix_space") for step in self._splitters):
            sentences.append(tr("It adds a space at the start."))
        if not (self.byte_level or has_byte_fallback):
            sentences.append(tr("It turns characters that it does not know into an unknown token."))
        return " ".join(sentences)

    def _splitter_cuts(self) -> CutRule | None:
        """The cuts that a splitter makes anyway, or None if none is known to.

        What comes after it works piece by piece. What comes before it must leave word ends alone.
        """
        for place, splitter in enumerate(self._splitters):
            rule = _cuts_made_by(splitter)
            if rule is WORD_ENDS and self._only_spaces_are_safe(splitter, comes_first=place == 0):
                return ONLY_SPACES
            if rule or not _leaves_word_ends_alone(splitter):
                return rule
        return None

    def _only_spaces_are_safe(self, splitter: _Step, *, comes_first: bool) -> bool:
        # A letter can then end in a mark or a bracket, which a pattern joins to the punctuation after it.
        if self._types & _DECOMPOSING_FORMS and splitter["type"] != "BertPreTokenizer":
            return True
        # A space is put before each piece that lacks one, and a piece starts after an added word or a number.
        return bool(splitter.get("add_prefix_space")) and (self._has_added_word or not comes_first)

    def _cuts_without_a_splitter(self, algorithm: TokenizerAlgorithm, spellings: Iterable[str]) -> CutRule:
        """The cuts that BPE allows, as it cannot join two characters that no entry has side by side."""
        types = self._types
        if all(map(self._finds_nothing, self._splitters)):
            types = types - {"Split"}
        if algorithm is TokenizerAlgorithm.BPE and self.space_marker and types <= _NEVER_SPLIT:
            return ONLY_SPACES.avoiding(map(self.with_spaces, spellings))
        return NO_CUTS

    def _finds_nothing(self, splitter: _Step) -> bool:
        """Whether it splits at spaces when they have all become markers, as Gemma's does."""
        if splitter.get("pattern") != _A_SPACE or splitter.get("invert"):
            return False
        return {"type": "Replace", "pattern": _A_SPACE, "content": SPACE_MARKER} in self._normalisers


def _cuts_made_by(splitter: _Step) -> CutRule | None:
    kind = splitter.get("type")
    if kind == "BertPreTokenizer" or (kind == "ByteLevel" and splitter.get("use_regex", True)):
        return WORD_ENDS
    if kind == "Split" and splits_at_word_ends(_isolating_pattern(splitter)):
        return WORD_ENDS
    if kind in _DROP_WHITE_SPACE:
        return SPACE_AFTER_WORDS
    if kind == "Metaspace" and splitter.get("split", True):
        return ONLY_SPACES
    return None


def _leaves_word_ends_alone(splitter: _Step) -> bool:
    """Whether it splits each side of a word's end as it would without the other side."""
    match splitter.get("type"):
        case "Digits":
            return True
        case "Punctuation":
            return splitter.get("behavior", "Isolated") in ("Isolated", "Contiguous")
        case "Split":
            return stays_within_words(_isolating_pattern(splitter))
        case _:
            return False


def _isolating_pattern(split: _Step) -> str:
    """A Split's regular expression if each match becomes a piece of its own, or else nothing."""
    keeps_only_matches = split.get("behavior") == "Removed" and split.get("invert")
    if split.get("behavior") == "Isolated" or keeps_only_matches:
        return str(split["pattern"].get("Regex", ""))
    return ""


def _flatten(step: _Step | None) -> list[_Step]:
    if not step:
        return []
    if step.get("type") != "Sequence":
        return [step]
    children = step.get("normalizers") or step.get("pretokenizers") or step.get("decoders") or []
    return [inner for child in children for inner in _flatten(child)]


def _space_marker(steps: list[_Step]) -> str:
    """What the vocabulary writes for a space. Empty if it has no such mark."""
    for step in steps:
        if step.get("type") == "Metaspace":
            return str(step.get("replacement", SPACE_MARKER))
    if any(SPACE_MARKER in (step.get("content"), step.get("prepend")) for step in steps):
        return SPACE_MARKER
    return ""


def _is_local(normaliser: _Step) -> bool:
    """Whether what it does to a word is the same whatever surrounds the word."""
    if normaliser.get("type") == "Replace":
        return normaliser["pattern"] in _SPACE_PATTERNS and normaliser["content"] in (SPACE_MARKER, " ")
    return normaliser.get("type") in _LOCAL_NORMALISERS


def _ends_as_a_word(added_token: dict[str, Any]) -> bool:
    """Whether a cut could come right after it."""
    return bool(added_token["content"][-1:].isalnum())


def _takes_spaces_after_a_word(added_token: dict[str, Any]) -> bool:
    return bool(added_token.get("rstrip")) and _ends_as_a_word(added_token)


def _as_matched(added_token: dict[str, Any]) -> str:
    """Its spelling, behind a letter if whether it matches depends on the character before it."""
    content: str = added_token["content"]
    return "a" + content if added_token.get("single_word") else content


def _bert_strips_accents(normaliser: _Step) -> bool:
    """Whether BERT's normaliser drops accents. If it does not say, it does so when it lower-cases."""
    strips = normaliser.get("strip_accents")
    if strips is None:
        return bool(normaliser.get("lowercase"))
    return bool(strips)
