import pytest

from tessera.errors import TesseraError
from tessera.training.options import Options
from tessera.training.progress import TrainingPhase, TrainingProgress
from tessera.training.sources import Source, preset, train_source


def test_a_preset_is_named_by_a_member():
    with pytest.raises(TypeError, match="is not a member of Preset"):
        preset("low")


def test_a_phase_is_named_by_a_member():
    with pytest.raises(TypeError, match="is not a member of TrainingPhase"):
        TrainingProgress("reading", 0)


def test_progress_goes_from_reading_to_learning(moby):
    reports = []
    train_source(Source(moby[:5000]), Options(merges=50), reports.append)
    assert reports[0].phase is TrainingPhase.READING
    assert (reports[-1].phase, reports[-1].fraction) == (TrainingPhase.LEARNING, 1)
    assert sum(len(report.points) for report in reports) == 50


def test_an_unreadable_file_is_skipped_only_in_a_folder(tmp_path):
    broken = tmp_path / "broken.pdf"
    broken.write_bytes(b"%PDF-")
    with pytest.raises(TesseraError, match=r"The corpus is empty.*broken\.pdf"):
        train_source(Source(paths=(tmp_path,)), Options())
    (tmp_path / "a.txt").write_text("ok ok")
    assert len(train_source(Source(paths=(tmp_path,)), Options()).remarks.skipped) == 1
    with pytest.raises(TesseraError, match=r"broken\.pdf"):
        train_source(Source(paths=(tmp_path / "a.txt", broken)), Options())
