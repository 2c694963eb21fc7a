"""What the steps listed in a tokenizer.json imply: where it can be cut, and what it loses."""

from collections.abc import Iterable
from typing import Any

from tessera.tokenizing.cuts import NO_CUTS, SPACE_AFTER_WORDS, WORD_ENDS, CutRule
from tessera.tokenizing.patterns import FOR_TOKENIZERS, PATTERNS

_Step = dict[str, Any]
_UNICODE_FORMS = {"NFC", "NFD", "NFKC", "NFKD", "Precompiled", "Nmt"}
_LOCAL_NORMALISERS = _UNICODE_FORMS | {"BertNormalizer", "Lowercase", "StripAccents", "Prepend"}
_DROP_WHITE_SPACE = {"BertPreTokenizer", "Whitespace", "WhitespaceSplit"}


def _flatten(step: _Step | None) -> list[_Step]:
    if not step:
        return []
    if step.get("type") != "Sequence":
        return [step]
    children = step.get("normalizers") or step.get("pretokenizers") or step.get("decoders") or []
    return [inner for child in children for inner in _flatten(child)]


class Pipeline:
    def __init__(self, config: dict[str, Any]) -> None:
        self._normalisers = _flatten(config.get("normalizer"))
        self._splitters = _flatten(config.get("pre_tokenizer"))
        self._added: list[_Step] = config.get("added_tokens") or []
        steps = self._normalisers + self._splitters + _flatten(config.get("decoder"))
        self._types = {step.get("type") for step in steps}
        self.byte_level = "ByteLevel" in self._types
        self.space_marker: str = next(
            (step.get("replacement", "▁") for step in steps if step.get("type") == "Metaspace"),
            "▁" if any("▁" in (step.get("content"), step.get("prepend")) for step in steps) else "",
        )

    def cut_rule(self, is_bpe: bool, spellings: Iterable[str]) -> CutRule:
        """Cuts only for steps known to work word by word; anything else is encoded whole."""
        if not all(map(self._is_local, self._normalisers)):
            return NO_CUTS
        if any(token.get("rstrip") and token["content"][-1:].isalnum() for token in self._added):
            return NO_CUTS
        rule = self._splitter_cuts()
        if (
            rule is None
            and is_bpe
            and self._types <= {"Prepend", "Replace", "Metaspace", "ByteFallback", "Fuse", "Strip"}
        ):
            # Nothing splits first, but BPE cannot join two characters that no entry has side by side.
            rule = CutRule(" ").avoiding(raw.replace(self.space_marker or " ", " ") for raw in spellings)
            rule = rule if self.space_marker else NO_CUTS
        return (rule or NO_CUTS).avoiding(token["content"] for token in self._added)

    def loss(self, covers_everything: bool) -> str:
        losses = []
        if "Lowercase" in self._types or any(step.get("lowercase") for step in self._normalisers):
            losses.append("lower-cases the text")
        if "StripAccents" in self._types or any(_bert_strips_accents(step) for step in self._normalisers):
            losses.append("drops accents")
        if self._types & _UNICODE_FORMS:
            losses.append("rewrites some characters in a standard form")
        if self._types & _DROP_WHITE_SPACE:
            losses.append("forgets line breaks and extra spaces")
        elif self.space_marker:
            losses.append(f"reads a typed {self.space_marker} as a space")
        elif any(step.get("add_prefix_space") for step in self._splitters):
            losses.append("adds a space at the start")
        if not covers_everything:
            losses.append("turns characters that it does not know into an unknown token")
        if len(losses) > 1:
            losses[-2:] = [" and ".join(losses[-2:])]
        return f"It {', '.join(losses)}." if losses else ""

    @staticmethod
    def _is_local(step: _Step) -> bool:
        if step.get("type") == "Replace":
            return step["pattern"] in ({"String": " "}, {"Regex": " {2,}"}) and step["content"] in ("▁", " ")
        return step.get("type") in _LOCAL_NORMALISERS

    def _splitter_cuts(self) -> CutRule | None:
        first = self._splitters[0] if self._splitters else {}
        kind = first.get("type")
        if kind == "BertPreTokenizer" or (kind == "ByteLevel" and first.get("use_regex", True)):
            return WORD_ENDS
        if kind == "Split" and first["pattern"].get("Regex") in [
            *PATTERNS.values(),
            *FOR_TOKENIZERS.values(),
        ]:
            return WORD_ENDS if first.get("behavior") == "Isolated" else NO_CUTS
        if kind in _DROP_WHITE_SPACE:
            return SPACE_AFTER_WORDS
        if kind == "Metaspace" and first.get("split", True):
            return CutRule(" ")
        return None


def _bert_strips_accents(step: _Step) -> bool:
    strips = step.get("strip_accents")
    return bool(step.get("lowercase") if strips is None else strips)
