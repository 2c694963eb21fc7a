"""A lesson as its file describes it. docs/lesson-format.md is the reference."""

from dataclasses import dataclass, field

WIDGETS = (
    "editor",
    "inspector",
    "compare",
    "vocabulary",
    "bytes",
    "rules",
    "decode",
    "stepper",
    "chart",
    "chat",
    "languages",
)
CHECKS = ("choice", "blank", "ids", "bytes", "pieces", "merge", "puzzle")


@dataclass(frozen=True)
class Toy:
    """A made-up tokenizer: `words`, `pieces` with their IDs, or one trained on `counts` or `text`."""

    words: list[str] = field(default_factory=list)
    pieces: dict[str, int] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    text: str = ""
    algorithm: str = "bpe"
    split: str = "whitespace"
    merges: int = 10


@dataclass(frozen=True)
class Widget:
    kind: str
    tokenizers: list[str] = field(default_factory=lambda: ["gpt2"])
    text: str = ""
    at: int = 0
    messages: list[str] = field(default_factory=list)
    window: int = 0
    special_switch: bool = False


@dataclass(frozen=True)
class Check:
    kind: str
    question: str
    hint: str
    explanation: str
    answers: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    # For a choice: why each option is wrong, with "" for the right one.
    reasons: list[str] = field(default_factory=list)
    # For other kinds: a reason for each mistake that can be foreseen.
    mistakes: dict[str, str] = field(default_factory=dict)
    match_case: bool = False
    # A puzzle's goals. Its first answer is one solution.
    equals: str = ""
    contains: list[str] = field(default_factory=list)
    same_letters: bool = False
    first_id: str = ""
    max_tokens: int = 0
    overflows: bool = False


@dataclass(frozen=True)
class Step:
    id: str
    title: str
    text: str
    widget: Widget
    check: Check


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    summary: str
    recap: list[str]
    steps: list[Step]
    toys: dict[str, Toy] = field(default_factory=dict)
