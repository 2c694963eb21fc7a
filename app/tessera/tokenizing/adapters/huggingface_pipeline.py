"""What the steps listed in a tokenizer.json imply: where it can be cut, and what it loses."""

from collections.abc import Iterable
from typing import Any

from tessera.language import tr
from tessera.tokenizing.cuts import NO_CUTS, SPACE_AFTER_WORDS, WORD_ENDS, CutRule
from tessera.tokenizing.patterns import FOR_TOKENIZERS, PATTERNS
from tessera.tokenizing.protocol import TokenizerAlgorithm
from tessera.tokenizing.spelling import SPACE_MARKER

_Step = dict[str, Any]
_UNICODE_FORMS = {"NFC", "NFD", "NFKC", "NFKD", "Precompiled", "Nmt"}
_LOCAL_NORMALISERS = _UNICODE_FORMS | {"BertNormalizer", "Lowercase", "StripAccents", "Prepend"}
_DROP_WHITE_SPACE = {"BertPreTokenizer", "Whitespace", "WhitespaceSplit"}
_NEVER_SPLIT = {"Prepend", "Replace", "Metaspace", "ByteFallback", "Fuse", "Strip"}
_SPACE_PATTERNS = ({"String": " "}, {"Regex": " {2,}"})
_PUBLISHED_PATTERNS = [*PATTERNS.values(), *FOR_TOKENIZERS.values()]


class Pipeline:
    """The steps that come before and after a tokenizer's model."""

    def __init__(self, config: dict[str, Any]) -> None:
        self._normalisers = _flatten(config.get("normalizer"))
        self._splitters = _flatten(config.get("pre_tokenizer"))
        self._added: list[dict[str, Any]] = config.get("added_tokens") or []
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
        rule = self._splitter_cuts() or self._cuts_without_a_splitter(algorithm, spellings)
        return rule.avoiding(token["content"] for token in self._added)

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
        """The cuts that the first splitter makes anyway, or None if it is not a known one."""
        first = self._splitters[0] if self._splitters else {}
        kind = first.get("type")
        if kind == "BertPreTokenizer" or (kind == "ByteLevel" and first.get("use_regex", True)):
            return WORD_ENDS
        if kind == "Split" and first["pattern"].get("Regex") in _PUBLISHED_PATTERNS:
            return WORD_ENDS if first.get("behavior") == "Isolated" else NO_CUTS
        if kind in _DROP_WHITE_SPACE:
            return SPACE_AFTER_WORDS
        if kind == "Metaspace" and first.get("split", True):
            return CutRule(before=" ")
        return None

    def _cuts_without_a_splitter(self, algorithm: TokenizerAlgorithm, spellings: Iterable[str]) -> CutRule:
        """The cuts that BPE allows, as it cannot join two characters that no entry has side by side."""
        if algorithm is TokenizerAlgorithm.BPE and self.space_marker and self._types <= _NEVER_SPLIT:
            return CutRule(before=" ").avoiding(map(self.with_spaces, spellings))
        return NO_CUTS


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


def _takes_spaces_after_a_word(added_token: dict[str, Any]) -> bool:
    return bool(added_token.get("rstrip") and added_token["content"][-1:].isalnum())


def _bert_strips_accents(normaliser: _Step) -> bool:
    """Whether BERT's normaliser drops accents. If it does not say, it does so when it lower-cases."""
    strips = normaliser.get("strip_accents")
    if strips is None:
        return bool(normaliser.get("lowercase"))
    return bool(strips)
