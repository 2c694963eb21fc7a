"""Collect the licence of everything that the frozen program carries. About lists these files."""

import importlib.metadata
import json
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

from _bundle import is_system
from _environment import packages_holding

_LICENCE_FILE = re.compile("(?i)licen[sc]e|copying|notice")
_NOT_PLAIN_TEXT = (".rtf", ".docx")


def write_licences(modules: list[str], libraries: list[str], folder: Path) -> list[Path]:
    """Write a text file for each package that these modules and libraries come from."""
    texts = _of_python() | _of_distributions(modules) | _of_debian(libraries) | _of_conda(libraries)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return [folder / f"{name}.txt" for name in texts]


def _read(paths: Iterable[Path]) -> str:
    return "\n\n".join(path.read_text("utf-8", "replace") for path in paths)


def _of_python() -> dict[str, str]:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix), Path("/usr/share/doc/python3"))
    names = ("LICENSE.txt", "LICENSE_PYTHON.txt", "copyright")
    candidates = (place / name for place in places for name in names)
    licence = next(path for path in candidates if path.exists())
    return {"Python": _read([licence])}


def _of_distributions(modules: list[str]) -> dict[str, str]:
    texts = {}
    for name in _distributions_holding(modules):
        distribution = importlib.metadata.distribution(name)
        metadata = distribution.metadata
        title = f"{name} {distribution.version}"
        declared = [*metadata.get_all("License-Expression", []), *metadata.get_all("License", [])]
        files = (
            Path(str(file.locate()))
            for file in distribution.files or []
            if ".dist-info" in str(file) and _LICENCE_FILE.search(str(file))
        )
        texts[title] = "\n\n".join([title, *declared, _read(files)])
    return texts


def _distributions_holding(modules: list[str]) -> list[str]:
    owners = importlib.metadata.packages_distributions()
    names: set[str] = set()
    for module in modules:
        top_package, _, _ = module.partition(".")
        names.update(owners.get(top_package, []))
    return sorted(names - {"tessera"})


def _of_debian(libraries: list[str]) -> dict[str, str]:
    if not shutil.which("dpkg"):
        return {}
    packages = packages_holding(Path(path).name for path in libraries if is_system(path))
    notices = {package: Path("/usr/share/doc", package, "copyright") for package in packages}
    return {package: _read([notice]) for package, notice in notices.items() if notice.exists()}


def _of_conda(libraries: list[str]) -> dict[str, str]:
    """The licences of OpenSSL and the like, which only conda-forge's Python keeps apart from its own."""
    carried = _file_names(libraries)
    texts = {}
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if package["name"] == "python" or carried.isdisjoint(_file_names(package["files"])):
            continue
        found = Path(package["extracted_package_dir"], "info/licenses").rglob("*")
        plain = [path for path in found if path.is_file() and path.suffix.lower() not in _NOT_PLAIN_TEXT]
        title = f"{package['name']} {package['version']}"
        texts[title] = "\n\n".join([title, package["license"], _read(sorted(plain))])
    return texts


def _file_names(paths: Iterable[str]) -> set[str]:
    return {Path(path).name.lower() for path in paths}
