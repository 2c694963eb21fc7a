import ast
from collections import defaultdict
from pathlib import Path

import tessera


def test_each_class_name_has_one_meaning():
    files = defaultdict(list)
    for path in Path(tessera.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ClassDef):
                files[node.name.lstrip("_")].append(path.name)
    assert {name: places for name, places in files.items() if len(places) > 1} == {}
