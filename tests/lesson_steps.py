"""Find a step of a bundled lesson, ready to play."""

from tessera.lessons.lesson_files import find_lesson
from tessera.lessons.preparing import prepare


def step_of(catalog, place):
    name, step_id = place.split("/")
    prepared = prepare(find_lesson(name), catalog)
    return prepared, next(step for step in prepared.lesson.steps if step.id == step_id)
