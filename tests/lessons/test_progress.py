import json

from tessera.lessons.lesson_files import find_lesson
from tessera.lessons.progress import Attempt, Progress


def test_a_version_1_progress_file_opens(tmp_path):
    stored = {"words": {"number": {"answer": "0 5", "tries": 2, "right": True, "solution_shown": False}}}
    (tmp_path / "p.json").write_text(json.dumps({"version": 1, "lessons": stored}))
    lesson = find_lesson("1")
    assert Progress(tmp_path / "p.json").attempt(lesson, lesson.steps[0]) == Attempt("0 5", 2, True)
