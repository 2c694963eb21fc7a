"""Judge an answer, as a pupil types it, and say why a wrong one is wrong."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tessera.lessons.lesson import Check, Step
from tessera.lessons.preparing import Prepared
from tessera.training.history import History

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = dict(zip(f"{_UNITS} {_TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True))


class Verdict(NamedTuple):
    right: bool
    reason: str = ""


def solution(prepared: Prepared, step: Step) -> str:
    check = step.check
    if check.kind == "choice":
        return check.options[check.reasons.index("")]
    if check.kind == "merge":
        history = prepared.histories[step.widget.tokenizers[0]]
        best = history.steps[step.widget.at]
        return f"{history.shown(best.left)} + {history.shown(best.right)}"
    return check.answers[0]


def fault_in_solution(prepared: Prepared, step: Step) -> str:
    """Catches a lesson whose own answer would be marked wrong."""
    if step.check.kind == "merge":
        history = prepared.histories[step.widget.tokenizers[0]]
        if history.options.algorithm != "bpe" or step.widget.at >= len(history.steps):
            return f"there is no BPE merge to predict at {step.widget.at}."
    verdict = judge(prepared, step, solution(prepared, step), overflowed=True)
    return "" if verdict.right else f"its own answer does not pass. {verdict.reason}"


def judge(prepared: Prepared, step: Step, answer: str, *, overflowed: bool = False) -> Verdict:
    """For a puzzle, the answer is the widget's text."""
    check = step.check
    if check.kind == "choice":
        reason = dict(zip(check.options, check.reasons, strict=True)).get(
            answer, "Choose one of the answers."
        )
        return Verdict(not reason, reason)
    if check.kind == "puzzle":
        reason = _unmet_goal(prepared, step, answer, overflowed)
        return Verdict(not reason, reason)
    if check.kind == "merge":
        return _judge_merge(prepared.histories[step.widget.tokenizers[0]], step.widget.at, answer)
    if any(_same(check, answer, expected) for expected in check.answers):
        return Verdict(True)
    foreseen = next(
        (reason for mistake, reason in check.mistakes.items() if _same(check, answer, mistake)), ""
    )
    return Verdict(
        False, foreseen or _difference(check, _items(check, answer), _items(check, check.answers[0]))
    )


def _parts(text: str) -> list[str]:
    """The things in a list, however they are separated."""
    parts = re.findall(r"""[^\s,;+&|/<>‹›\[\]()"'“”-]+""", text.strip().removesuffix("."))
    inner = [part for part in parts[1:-1] if part.casefold() not in ("and", "then", "plus")]
    return [*parts[:1], *inner, *parts[1:][-1:]]


def _number_in(text: str) -> str | None:
    """From `30,522`, `22tokens` or `twenty two tokens`."""
    if digits := re.fullmatch(r"(\d{1,3}(?:[,. ]\d{3})+|\d+) ?[a-z]*", text):
        return re.sub(r"\D", "", digits[1])
    values = [_NUMBER_WORDS.get(word) for word in re.split("[ -]", text)]
    known = [value for value in values if value is not None]
    return (
        str(sum(known)) if known and values[: len(known)] == known and len(values) - len(known) < 2 else None
    )


def _items(check: Check, text: str) -> list[str]:
    text = text if check.match_case else text.casefold()
    if check.kind == "blank":
        text = " ".join(text.split()).strip("\"'“”‘’`.") or text.strip()
        return [_number_in(text) or text]
    if check.kind == "pieces":
        return [bare for item in _parts(text) if (bare := item.removeprefix("##").lstrip("·▁_Ġġ"))]
    return [item.lstrip("0") or "0" for item in _parts(text)]


def _same(check: Check, answer: str, expected: str) -> bool:
    given, wanted = _items(check, answer), _items(check, expected)
    if check.kind == "bytes" and all(item.isdecimal() for item in wanted):
        return given in (
            wanted,
            *([form.format(int(item)) for item in wanted] for form in ("{:x}", "x{:02x}")),
        )
    return given == wanted


def _difference(check: Check, given: list[str], wanted: list[str]) -> str:
    if not any(given):
        return "Type an answer first."
    if check.kind == "blank":
        if wanted[0].isdecimal() and given[0].isdecimal() and len(given[0]) < 20:
            return "That is too high." if int(given[0]) > int(wanted[0]) else "That is too low."
        return "The answer is a number." if wanted[0].isdecimal() else "That is not what the widget shows."
    if len(given) != len(wanted):
        return (
            f"You gave {len(given)}, and there are "
            f"{'more' if len(wanted) > len(given) else 'fewer'} than that."
        )
    if sorted(given) == sorted(wanted):
        return "Those are the right ones, in the wrong order."
    place = next(place for place, pair in enumerate(zip(given, wanted, strict=True)) if pair[0] != pair[1])
    return f"The one in place {place + 1}, {given[place]}, is not right."


def _judge_merge(history: History, at: int, answer: str) -> Verdict:
    counts: Counter[tuple[str, str]] = Counter()
    for word, count in history.words.values():
        for pair in pairwise(map(history.shown, history.replay(word, at)[-1][1])):
            counts[pair] += count
    best = history.steps[at]
    winner = (history.shown(best.left), history.shown(best.right))
    typed = re.sub(r"(?i)space|[_▁]", "·", answer) if history.options.split == "marker" else answer
    parts = _parts(re.split("=|→|->| becomes ", typed.casefold())[0])
    if not parts:
        return Verdict(False, "Type an answer first.")
    meant = [
        pair
        for pair in (winner, *counts)
        if parts in ([part.casefold() for part in pair], ["".join(pair).casefold()])
    ]
    if not meant:
        return Verdict(
            False, "Those two do not stand side by side anywhere. Type two neighbouring tiles, such as a + b."
        )
    if meant[0] == winner:
        return Verdict(True)
    name, count = " + ".join(meant[0]), counts[meant[0]]
    if count == best.occurrences:
        return Verdict(
            True,
            f"{name} ties for first with {count}. The tie goes to {' + '.join(winner)}, which comes "
            f"first in the corpus.",
        )
    return Verdict(False, f"The count of {name} is {count}. Another pair has more.")


def _unmet_goal(prepared: Prepared, step: Step, text: str, overflowed: bool) -> str:
    check = step.check
    ids = prepared.tokenizer_of(step).encode(text).tolist()
    missing = [word for word in check.contains if word.casefold() not in text.casefold()]
    unmet = {
        "Keep the same letters in the same order.": check.same_letters
        and text.lower().split() != step.widget.text.lower().split(),
        f"It must still say “{''.join(missing[:1])}”.": missing,
        f"It now reads “{text[:60]}”.": check.equals and text.strip() != check.equals.strip(),
        f"The first ID is {ids[0] if ids else 'missing'}, not {check.first_id}.": check.first_id
        and list(map(str, ids[:1])) != [check.first_id],
        f"That takes {len(ids)} tokens; the goal is {check.max_tokens} or fewer.": check.max_tokens
        and len(ids) > check.max_tokens,
        "Everything still fits in the window.": check.overflows and not overflowed,
    }
    return next((reason for reason, applies in unmet.items() if applies), "")
