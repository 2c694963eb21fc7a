import pytest
from hypothesis import given

from mutations import PATIENCE, chances, damaged_bytes, seconds_for, text_from
from tessera.lessons.checking import judge, solution
from tessera.lessons.lesson_files import bundled_lessons
from tessera.lessons.preparing import prepare

TYPED = [
    *" \n,.+-=|/[]\"'_·▁", "##", "->", "0", "7", "000", "0x", "²", "٣", "9" * 5000, "twenty", "two", "and",
    "tokens", "space", "u", "g", "ß", "İ", "\ud800", "<|endoftext|>",
]  # fmt: skip


@pytest.fixture(scope="module")
def steps(catalog):
    lessons = [prepare(lesson, catalog) for lesson in bundled_lessons()]
    return [(prepared, step) for prepared in lessons for step in prepared.lesson.steps]


def is_sound(verdict):
    return verdict.right or bool(verdict.reason)


@given(answer=text_from(TYPED))
def test_any_answer_gets_a_verdict(steps, answer):
    assert all(is_sound(judge(prepared, step, answer)) for prepared, step in steps)


@given(chance=chances)
def test_a_mistyped_solution_gets_a_verdict(steps, chance):
    fragments = [fragment.encode(errors="replace") for fragment in TYPED]
    for prepared, step in steps:
        answer = damaged_bytes(chance, solution(prepared, step).encode(), fragments).decode(errors="replace")
        assert is_sound(judge(prepared, step, answer))


def test_spaces_round_a_typed_solution_are_harmless(steps):
    for prepared, step in steps:
        if step.check.is_typed:
            assert judge(prepared, step, f" {solution(prepared, step)}\u00a0\n").right


@pytest.mark.parametrize("run", [" ", "1", ",111", "one ", "a+"])
def test_a_long_answer_takes_linear_time(steps, run):
    one_of_each_kind = {step.check.kind: (prepared, step) for prepared, step in steps}
    for prepared, step in one_of_each_kind.values():
        assert seconds_for(judge, prepared, step, run * 30_000 + "!") < PATIENCE
