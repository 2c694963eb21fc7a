"""Whatever is ticked, selected or switched, every surface shows the same figures, and they add up."""

import csv
import json
import re
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment

from tessera.quoting.reports import report_html

CHAPTERS = 4
choices = st.fixed_dictionaries(
    {
        "ticks": st.lists(st.booleans(), min_size=CHAPTERS + 1, max_size=CHAPTERS + 1),
        "selection": st.none() | st.tuples(st.integers(0, 5000), st.integers(5000, 36_000)),
        "skip_notes": st.booleans(),
        "allow_special": st.booleans(),
        "instructions": st.sampled_from(["", "Give notes. " * 300]),
        "division": st.sampled_from(["whole", "chapter", "part"]),
        "passes": st.integers(1, 3),
        "cached": st.booleans(),
        "batch": st.booleans(),
        "model": st.sampled_from(["gpt-4", "gpt-6.2-sol", "claude-sonnet-5"]),
        "tiles": st.sampled_from([None, "bytes", "gpt2"]),
        "currency": st.sampled_from([("$", "1"), ("€", "0.92"), ("¥", "151.3")]),
    }
)


def amounts(text):
    """A sum shown as less than its last digit counts as nothing."""
    found = re.findall(r"(<?)[$€¥]([\d,]+\.\d+)", text)
    return [Decimal(0 if tiny else digits.replace(",", "")) for tiny, digits in found]


def first_number(text):
    return int(re.search(r"\d[\d,]*", text)[0].replace(",", ""))


def manuscript(moby):
    chapters = (
        f"# Chapter {number}\n\n<!-- {'a note ' * 200}-->\n<|endoftext|> 🦒 {moby[100:7000]}\n\n"
        for number in range(CHAPTERS)
    )
    return "---\ntitle: Moby-Dick\n---\n" + "".join(chapters)


def choose(app, form, chosen):
    workspace = app.workspace
    workspace.services.settings.currency = chosen["currency"]
    workspace.prices_changed.emit()
    workspace.choose_model(chosen["model"])
    if chosen["tiles"]:
        workspace.choose_tokenizer(chosen["tiles"])
    app.window.commands["allowSpecial"].setChecked(chosen["allow_special"])
    for item, ticked in zip(app.window.outline.items, chosen["ticks"], strict=True):
        item.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
    app.document.select(*(chosen["selection"] or (0, 0)))
    form.sending.division.choose(chosen["division"])
    form.sending.scope.setCurrentIndex(1 if chosen["selection"] else 0)
    form.instructions.setPlainText(chosen["instructions"])
    form.repeats.times.setValue(chosen["passes"])
    form.sending.skip_notes.setChecked(chosen["skip_notes"])
    for switch in ("cached", "batch"):
        getattr(form, switch).setChecked(chosen[switch])
    app.settle()


def command_line_result(app, tessera, tmp_path, chosen):
    (tmp_path / "sent.txt").write_bytes(app.job.material.draft.text.encode())
    flags = [f"--{name.replace('_', '-')}" for name in ("allow_special", "cached", "batch") if chosen[name]]
    flags += ["--passes", chosen["passes"], "--instructions", chosen["instructions"], "--reply-tokens", 2000]
    if chosen["division"] != "whole":
        flags += ["--per", chosen["division"]]
    return json.loads(tessera("cost", tmp_path / "sent.txt", "--model", chosen["model"], "--json", *flags)[1])


def exported_rows(app, pane, tmp_path):
    app.choose_file(tmp_path / "report.csv")
    pane.export.save_csv()
    app.settle()
    rows = csv.reader((tmp_path / "report.csv").read_text("utf-8-sig").splitlines())
    return {row[0]: row[1:] for row in rows if row}


def test_every_surface_shows_the_same_figures(app, tessera, tmp_path, moby):
    app.write(manuscript(moby))
    pane, outline = app.pane("cost"), app.window.outline

    @settings(max_examples=max(12, settings().max_examples // 10))
    @given(choices)
    def check(chosen):
        choose(app, pane.form, chosen)
        [total] = amounts(app.label("jobCost").text())
        tokens = first_number(pane.receipt.subject.text().partition(": ")[2])
        lines = amounts(pane.receipt.sums.text())[1::2]
        assert amounts(pane.card.total.text()) == [total] and sum(lines) == total

        sent = [item for item in outline.items if amounts(item.toolTip(2))]
        assert sum(first_number(item.text(2)) for item in sent) == tokens
        of_sections = sum(amounts(" ".join(item.toolTip(2) for item in sent)))
        assert of_sections + app.quote.rest_of_input_cost.amount == sum(lines[:-1])

        requests = app.pane("requests").model.rows
        assert sum(amounts(" ".join(cells[3].text for _, cells in requests))) == total
        listed_tokens = [cells[2].value for _, cells in requests]
        assert amounts(dict(app.pane("models").list.model.rows)[chosen["model"]][4].text) == [total]
        app.pane("cost")

        rows = exported_rows(app, pane, tmp_path)
        assert (rows["Currency"][0], rows["One US dollar buys"][0]) == chosen["currency"]
        assert (Decimal(rows["Total"][2]), int(rows["Draft tokens"][0])) == (total, tokens)
        listed = [row for name, row in rows.items() if name.isdecimal()]
        assert [int(row[2]) for row in listed] == listed_tokens
        assert sum(Decimal(row[5]) for row in listed) == total
        parts = [row for row in rows.values() if row[-1] == "yes"]
        assert sum(Decimal(row[3]) for row in parts) == sum(lines[:-1])

        printed = amounts(QTextDocumentFragment.fromHtml(report_html("", app.job)).toPlainText())
        *requests, of_requests = printed[2 + 2 * len(lines) :][: len(listed) + 1]
        in_outline = printed[2 + 2 * len(lines) + len(listed) + 1 :]
        assert sum(requests) == of_requests == total
        assert printed[0] == total and sum(in_outline[:-1]) == in_outline[-1] == sum(lines[:-1])

        if chosen["selection"] and chosen["division"] != "whole":
            return  # a file of just the selection has other chapters
        result = command_line_result(app, tessera, tmp_path, chosen)
        assert result["input_tokens"] == sum(listed_tokens)
        assert result["cost_usd"] == float(rows["Total"][3])
        assert app.label("fitWarning").isVisible() == (not result["fits"])
        assert (
            result["fits"]
            or len(listed) > 1
            or first_number(app.label("fitWarning").text()) == result["over_by"]
        )

    check()
