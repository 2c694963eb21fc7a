import json
import re

import pytest

from tessera.documents.reading import read_document
from tessera.errors import TesseraError
from tessera.lessons.checking import judge, solution
from tessera.lessons.lesson_files import find_lesson, read_lesson
from tessera.lessons.preparing import prepare
from tessera.lessons.progress import Attempt, Progress
from tessera.storage.paths import bundled_folder, resource
from tessera.tokenizing.comparing import language_costs


def step_of(catalog, place):
    name, step_id = place.split("/")
    prepared = prepare(find_lesson(name), catalog)
    return prepared, next(step for step in prepared.lesson.steps if step.id == step_id)


@pytest.mark.parametrize(
    ("place", "answer", "mentions"),
    [
        ("words/number", "0 5 2 3 0 7", ""),
        ("words/characters", "22", ""),
        ("ids/label", "Nothing: it is only a label", "417 82 903 771 13"),
        ("ids/order", " catsThe", "82 903 417"),
        ("ids/wrong", "el", ""),
        ("bytes/cafe", "99 97 102 195 169", ""),
        ("bytes/emoji", "7", "`€20` is 5 bytes"),
        ("bytes/latin", "cafÃ©", ""),
        ("bytes/join", "15496 11 995 0", "takes 13"),
        ("bpe/first", "u + g", ""),
        ("bpe/second", "h + ug", ""),
        ("bpe/tie", "e + s", ""),
        ("replay/hugs", "7 5", "h 1, u 2, g 3, p 4 and s 5, then ug 6 and hug 7"),
        ("replay/pugs", "4 6 5", ""),
        ("replay/lowest", "low + est", ""),
        ("replay/real", "un + h + appiness", ""),
        ("algorithms/real", "token + ##ization", "takes just 1 token"),
        ("algorithms/marks", "30,522", ""),
        ("quirks/space", " the cat", "from 1169 to 262"),
        ("quirks/digits", "123 + 45", ""),
        ("quirks/letters", "1", "st + raw + berry"),
        ("chat/text", "7", ""),
        ("chat/allow", "50256", "50,257 entries"),
        ("chat/bert", "101 103 102", "[PAD] is 0 and [UNK] is 100"),
        ("chat/harmony", "200006 200008 200007", "only 2 tokens"),
    ],
)
def test_the_curriculums_answers_come_from_the_engine(catalog, place, answer, mentions):
    prepared, step = step_of(catalog, place)
    assert solution(prepared, step) == answer and mentions in repr(step)


def test_what_the_multiple_choice_questions_claim(catalog):
    gpt2, o200k, t5 = (
        {cost.language: cost for cost in language_costs(catalog.load(name))}
        for name in ("gpt2", "o200k_base", "t5-small")
    )
    assert gpt2["Hindi"].multiple > 2 * max(gpt2["Spanish"].multiple, gpt2["German"].multiple)
    assert 1 < o200k["Hindi"].multiple < gpt2["Hindi"].multiple / 3
    assert t5["Chinese"].multiple < 1 and t5["Chinese"].unknowns * 3 > t5["Chinese"].tokens
    histories = prepare(find_lesson("algorithms"), catalog).histories
    assert histories["wordpiece"].steps[0].occurrences < histories["bpe"].steps[0].occurrences
    assert histories["unigram"].rounds[-1].size < histories["unigram"].rounds[0].size


@pytest.mark.parametrize(
    ("place", "typed", "right", "reason"),
    [
        ("words/number", "[0,5, 2 3,0,7]", True, ""),
        ("words/number", "5 0 2 3 0 7", False, "wrong order"),
        ("words/characters", "22 tokens", True, ""),
        ("words/characters", "17", False, "spaces"),
        ("quirks/letters", "One", True, ""),
        ("bytes/cafe", "63 61 66 C3 A9", True, ""),
        ("algorithms/marks", "30522", True, ""),
        ("algorithms/real", "Token, ization", True, ""),
        ("ids/wrong", '"EL"', True, ""),
        ("bpe/first", "UG", True, ""),
        ("bpe/first", "u + g = ug.", True, ""),
        ("chat/bert", "101, 103 and 102.", True, ""),
        ("replay/real", "un-h-appiness", True, ""),
        ("bytes/cafe", "63 61 66 <C3> <A9>", True, ""),
        ("words/characters", "twenty-two tokens", True, ""),
        ("bpe/first", "h and u", False, "is 15"),
        ("bpe/tie", "s,t", True, "ties for first"),
        ("quirks/shorter", "no", False, "party"),
    ],
)
def test_answers_as_pupils_type_them(catalog, place, typed, right, reason):
    verdict = judge(*step_of(catalog, place), typed)
    assert verdict.right == right and reason in verdict.reason


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('name = "words"', "name = words", "line 2"),
        ('kind = "compare"', 'kind = "script"', "step 4, widget, kind: expected one of editor"),
        (
            'tokenizers = ["characters"]',
            'tokenizers = ["../secret.json"]',
            "step 3: “../secret.json” is neither",
        ),
        ("{pieces gpt2", "{pieces secret", "step 4: “secret” is neither"),
        ('id = "unknown"', 'idd = "unknown"', "step 2: “idd” is not a setting"),
        ('tokenizers = ["characters"]', "tokenizers = 3", "step 3, widget, tokenizers: expected a list"),
    ],
)
def test_a_mistake_in_a_lesson_file_is_reported_with_its_place(catalog, tmp_path, old, new, message):
    (tmp_path / "a.toml").write_text(
        resource("lessons", "01-words.toml").read_text("utf-8").replace(old, new), "utf-8"
    )
    with pytest.raises(TesseraError, match=message):
        prepare(read_lesson(tmp_path / "a.toml"), catalog)


def test_the_documented_example_is_a_valid_lesson(catalog, tmp_path):
    page = (bundled_folder("docs") / "lesson-format.md").read_text("utf-8")
    (tmp_path / "a.toml").write_text(re.search("```toml\n(.*?)```", page, re.DOTALL)[1], "utf-16")
    assert prepare(read_lesson(tmp_path / "a.toml"), catalog).lesson.steps[0].check.answers == ["3"]


def test_a_version_1_progress_file_opens(tmp_path):
    stored = {"words": {"number": {"answer": "0 5", "tries": 2, "right": True, "solution_shown": False}}}
    (tmp_path / "p.json").write_text(json.dumps({"version": 1, "lessons": stored}))
    lesson = find_lesson("1")
    assert Progress(tmp_path / "p.json").attempt(lesson, lesson.steps[0]) == Attempt("0 5", 2, True)


def test_worksheets_and_keys_are_separate(tessera, qapp, tmp_path):
    assert len(json.loads(tessera("lessons", "--json")[1])) == 10
    for flags, has_answer in (((), False), (("--answers",), True)):
        assert tessera("worksheet", "words", "--out", tmp_path / "a.pdf", *flags)[0] == 0
        assert ("052307" in "".join(read_document(tmp_path / "a.pdf").text.split())) == has_answer
