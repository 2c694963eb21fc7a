"""Find messages by reading the syntax trees of the source and the templates."""

import ast
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2

ROOT = Path(__file__).resolve().parent.parent
# How many of each function's first arguments are messages.
TRANSLATORS = {"tr": 1, "tr_plural": 2}


class MessageCall(NamedTuple):
    # file:line
    place: str
    # One wording, or a plural's two. None stands for an argument that is not a literal.
    forms: tuple[str | None, ...]
    runs_on_import: bool = False

    @property
    def is_literal(self):
        return None not in self.forms


@cache
def source_trees():
    """Each module's syntax tree, by its path from the top of the checkout."""
    paths = sorted((ROOT / "app" / "tessera").rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes()) for path in paths}


@cache
def message_calls():
    calls = []
    for file, tree in source_trees().items():
        calls.extend(calls_in_module(file, tree))
    for path in sorted((ROOT / "resources" / "templates").rglob("*.html")):
        calls.extend(calls_in_template(path.relative_to(ROOT).as_posix(), path.read_text("utf-8")))
    return calls


def last_name(node):
    """`tr` for both `tr` and `language.tr`. None for any other kind of expression."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute):
        return node.attr
    return None


def calls_in_module(file, tree):
    run_later = _nodes_in_function_bodies(tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and last_name(node.func) in TRANSLATORS:
            texts = [_literal_text(argument, ast.Constant) for argument in node.args]
            forms = _forms(last_name(node.func), texts)
            yield MessageCall(f"{file}:{node.lineno}", forms, runs_on_import=node not in run_later)


def calls_in_template(file, source):
    tree = jinja2.Environment().parse(source)
    for call in tree.find_all(jinja2.nodes.Call):
        if isinstance(call.node, jinja2.nodes.Name) and call.node.name in TRANSLATORS:
            texts = [_literal_text(argument, jinja2.nodes.Const) for argument in call.args]
            yield MessageCall(f"{file}:{call.lineno}", _forms(call.node.name, texts))


def _nodes_in_function_bodies(tree):
    """What does not run on import. A function's defaults and decorators do, and so does a class's body."""
    nodes = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Lambda):
            nodes.update(ast.walk(node.body))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            for statement in node.body:
                nodes.update(ast.walk(statement))
    return nodes


def _literal_text(node, constant_type):
    if isinstance(node, constant_type) and isinstance(node.value, str):
        return node.value
    return None


def _forms(translator, texts):
    wanted = TRANSLATORS[translator]
    if len(texts) < wanted:
        return (None,)  # given by keyword, which Babel does not look for
    return tuple(texts[:wanted])
