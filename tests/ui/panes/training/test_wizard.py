import multiprocessing

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QTableWidgetItem, QWizard

from tessera.training.choosing import OwnCorpus
from tessera.training.sources import Preset
from tessera.ui.panes.training.chart import ChartFormat
from tessera.ui.panes.training.replay_dialog import ReplayDialog
from tessera.ui.panes.training.wizard import TrainingWizard

NEXT, FINISH = QWizard.WizardButton.NextButton, QWizard.WizardButton.FinishButton


@pytest.fixture
def wizard(app):
    app.trigger("train")
    return app.window.findChild(TrainingWizard)


def advance(app, wizard, *buttons):
    for which in buttons:
        app.click(wizard.button(which))
        app.settle()


def test_next_next_finish(app, wizard):
    advance(app, wizard, NEXT, NEXT, FINISH)
    app.type("the whale ")
    assert app.workspace.tokenizer.name == "my-moby-dick" and app.workspace.tokenizer.size == 2256
    assert app.total == len(app.workspace.tokenizer.encode(app.document.text()))
    app.click_button("Replay training", app.window.dialogs.library())
    app.settle()
    viewer = app.window.findChild(ReplayDialog).viewer
    viewer.chart.step_clicked.emit(1500)
    app.settle()
    browser = app.window.side.pane("vocabulary")
    assert browser.model.id_at(browser.table.currentIndex().row()) == 255 + 1500


def test_stepping_chart_and_export(app, wizard, tmp_path, qtmodeltester):
    wizard.corpus.choices[Preset.LOW].click()
    advance(app, wizard, NEXT, NEXT)
    stepper, chart = wizard.run.viewer.stepper, wizard.run.viewer.chart
    assert [chip.text for chip in stepper.corpus.chips if chip.look == "lit"] == ["e", "s", "e", "s"]
    assert "tie" in stepper.coming.text() and "79 tokens" in stepper.facts.text()
    app.click_button("Step forward", stepper)
    assert "70 tokens" in stepper.facts.text() and "vocabulary 11" in stepper.facts.text()
    app.click(
        chart.canvas.viewport(),
        chart.canvas.mapFromScene(chart.main_plot.item.vb.mapViewToScene(QPointF(4, 2))),
    )
    assert stepper.slider.value() == 4 and "lo + w" in chart.describe(4)
    app.fill(stepper.word, "lowest")
    assert [chip.text for chip in stepper.trial.chips[-2:]] == ["low", "est"]
    qtmodeltester.check(stepper.learned)
    app.click(stepper.play_button)
    app.until(lambda: stepper.slider.value() == 5)
    assert chart.rendered(ChartFormat.PNG).startswith(b"\x89PNG") and b"<svg" in chart.rendered(
        ChartFormat.SVG
    )
    assert b"1,e,s,9,9,70,1" in chart.rendered(ChartFormat.CSV)
    advance(app, wizard, NEXT)
    assert wizard.outcome.chart.bars[0].name == "yours" and not wizard.outcome.exports.tiktoken.isEnabled()
    app.choose_file(tmp_path / "out.json")
    app.click_button("Export tokenizer.json…", wizard)
    app.settle()
    assert app.workspace.services.catalog.load(str(tmp_path / "out.json")).size == 16


@pytest.mark.parametrize("algorithm", ["WordPiece", "Unigram"])
def test_the_other_algorithms(app, wizard, algorithm):
    wizard.corpus.choices[OwnCorpus.TYPED].click()
    assert not wizard.button(NEXT).isEnabled()
    app.fill(wizard.corpus.typed, "hugs and pugs and hugging pugs")
    advance(app, wizard, NEXT)
    app.pick(wizard.method.algorithm, algorithm)
    advance(app, wizard, NEXT)
    app.click_button("To the end", wizard)
    app.fill(wizard.run.viewer.stepper.word, "hugs")
    wizard.grab()
    advance(app, wizard, NEXT)
    app.click_button("Finish and compare it", wizard)
    app.settle()
    assert (
        app.workspace.tokenizer.algorithm == algorithm
        and app.window.side.pane("compare").names()[0] == "my-text"
    )


@pytest.mark.parametrize("ending", ["stop", "close", "die"])
def test_an_interrupted_run_leaves_nothing_behind(app, wizard, ending):
    advance(app, wizard, NEXT)
    app.pick(wizard.method.split, "Not at all")
    app.click(wizard.button(NEXT))
    app.until(multiprocessing.active_children)
    if ending == "die":
        multiprocessing.active_children()[0].kill()
        app.until(lambda: "unexpectedly" in wizard.run.status.text())
    elif ending == "stop":
        app.click(wizard.run.stop_button)
    else:
        app.window.close()
    app.until(lambda: not multiprocessing.active_children())
    assert not (app.workspace.services.home / "tokenizers").exists()


def test_the_table_of_words_grows_and_names_a_bad_count(wizard):
    wizard.corpus.choices[OwnCorpus.TABLE].click()
    table = wizard.corpus.table
    table.setItem(5, 0, QTableWidgetItem("bun"))
    assert table.rowCount() == 8
    assert wizard.corpus.source.table[-1] == ("bun", 1)
    table.setItem(5, 1, QTableWidgetItem("many"))
    assert wizard.corpus.size_label.text().startswith("Row 6")
    assert not wizard.button(NEXT).isEnabled()
