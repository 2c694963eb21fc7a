"""Lessons on paper: the worksheet, its answer key and a pupil's hand-in, as HTML."""

import datetime
import re
from html import escape

from tessera.lessons.checking import solution
from tessera.lessons.lesson import Lesson, Step
from tessera.lessons.preparing import Prepared
from tessera.lessons.progress import Progress

_TILES_A_LINE = 18
_RULE = "_" * 64


def rich_text(text: str) -> str:
    """`code` and **bold** are the only marks; anything else stays text."""

    def code(match: re.Match[str]) -> str:
        shown = re.sub("^ ", "·", match[1]).replace(" ", "&nbsp;")  # a leading space would not be seen
        # Without `pre`, Qt merges the padding with the spaces around it, and shades one of those.
        return f"<span style='background:rgba(128,128,128,0.24);white-space:pre'>&#8239;{shown}&#8239;</span>"

    marked = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", re.sub("`([^`]+)`", code, escape(text.strip())))
    return "".join(f"<p style='margin:0 0 7px 0'>{paragraph}</p>" for paragraph in marked.split("\n\n"))


def worksheet(prepared: Prepared, *, answers: bool) -> str:
    lesson = prepared.lesson
    page = f"<h2>{'Answer key' if answers else 'Worksheet'}: {escape(lesson.title)}</h2>"
    page += (
        ""
        if answers
        else f"<p>Name {'_' * 40} Date {'_' * 16}</p><p><i>Work with this lesson open in Tessera.</i></p>"
    )
    for number, step in enumerate(lesson.steps, 1):
        body = rich_text(f"**{step.check.question}**")
        if answers:
            body += rich_text(f"Answer: `{solution(prepared, step)}`\n\n{step.check.explanation}")
        else:
            body = rich_text(step.text) + _figure(prepared, step) + body + _room_to_answer(step)
        # Qt cannot keep a step together by itself, so pages are turned at fixed places.
        turn = ";page-break-before:always" * (not answers and number > 1 and number % 3 == 1)
        page += f"<h3 style='margin-top:20px{turn}'>{number}. {escape(step.title)}</h3>{body}"
    return (
        page
        + "<h3 style='margin-top:20px'>Remember</h3>"
        + "".join(rich_text(f"• {point}") for point in lesson.recap)
    )


def _figure(prepared: Prepared, step: Step) -> str:
    """What the step starts from, so that it can be worked on paper."""
    widget, name = step.widget, step.widget.tokenizers[0]
    toy = prepared.lesson.toys.get(name)
    if history := prepared.histories.get(name):
        cells: list[tuple[str, bool]] = []
        for word, count in history.words.values():
            tokens = history.replay(word, min(widget.at, len(history.steps)))[-1][1]
            cells += [(history.shown(token), True) for token in tokens] + [(f"×{count}" * (count > 1), False)]
        return _tiles("Toy corpus", cells)
    if toy:
        entries = toy.pieces or {word: number for number, word in enumerate([*toy.words, "[UNK]"])}
        return _tiles(
            "Toy vocabulary",
            [(f"{piece.replace(' ', '·')}\n{number}", True) for piece, number in entries.items()],
        )
    return rich_text(f"Start with: {widget.text}") if widget.text else ""


def _tiles(title: str, cells: list[tuple[str, bool]]) -> str:
    """Boxed cells are tokens. A line is broken only after an unboxed one, which ends a word."""
    lines: list[list[str]] = [[]]
    for text, boxed in cells:
        content = escape(text).replace("\n", "<br>") or "&nbsp;"
        lines[-1].append(f"<td align=center{' bgcolor=#dddddd' * boxed}>&nbsp;{content}&nbsp;</td>")
        if not boxed and len(lines[-1]) > _TILES_A_LINE:
            lines.append([])
    return rich_text(f"{title}:") + "".join(
        f"<table cellspacing=3 cellpadding=2><tr>{''.join(line)}</tr></table>" for line in lines if line
    )


def _room_to_answer(step: Step) -> str:
    if step.check.options:
        return "".join(
            f"<p style='margin:0 0 2px 14px'>○ {escape(option)}</p>" for option in step.check.options
        )
    return f"<p style='margin-top:12px'>{_RULE}</p>"


def hand_in(pupil: str, lessons: list[Prepared], progress: Progress) -> str:
    score = sum(progress.score(each.lesson) for each in lessons)
    page = (
        f"<h2>{escape(pupil)}</h2><p>Tessera lessons, {datetime.date.today()}. Score: {score} of "
        f"{sum(len(each.lesson.steps) for each in lessons)}.</p>"
    )
    return page + "".join(_answers_table(each.lesson, progress) for each in lessons)


def _answers_table(lesson: Lesson, progress: Progress) -> str:
    rows = ""
    for step in lesson.steps:
        attempt = progress.attempt(lesson, step)
        result = (
            "solution shown"
            if attempt.solution_shown
            else "right"
            if attempt.right
            else "wrong"
            if attempt.tries
            else "not answered"
        )
        rows += f"<tr><td>{rich_text(step.check.question)}</td><td>{escape(attempt.answer[:200])}</td>"
        rows += f"<td>{attempt.tries}</td><td>{result}</td></tr>"
    head = "<tr><th width=50%>Question</th><th>Last answer</th><th>Tries</th><th>Result</th></tr>"
    title = f"<h3>{escape(lesson.title)}: {progress.score(lesson)} of {len(lesson.steps)}</h3>"
    return (
        f"{title}<table width=100% border=1 cellpadding=4 "
        f"style='border-collapse:collapse'>{head}{rows}</table>"
    )
