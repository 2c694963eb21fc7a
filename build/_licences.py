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


def write_licences(modules: list[str], libraries: list[str], folder: Path) -> list[Path]:
    texts = _of_python() | _of_distributions(modules) | _of_debian(libraries) | _of_conda(libraries)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return [folder / f"{name}.txt" for name in texts]


def _read(paths: Iterable[Path]) -> str:
    return "\n\n".join(path.read_text("utf-8", "replace") for path in paths)


def _of_python() -> dict[str, str]:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix), Path("/usr/share/doc/python3"))
    own = (place / name for place in places for name in ("LICENSE.txt", "LICENSE_PYTHON.txt", "copyright"))
    return {"Python": _read([next(path for path in own if path.exists())])}


def _of_distributions(modules: list[str]) -> dict[str, str]:
    owners = importlib.metadata.packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], [])} - {"tessera"}
    texts = {}
    for name in sorted(names):
        distribution = importlib.metadata.distribution(name)
        title, metadata = f"{name} {distribution.version}", distribution.metadata
        declared = [*metadata.get_all("License-Expression", []), *metadata.get_all("License", [])]
        files = (
            Path(str(file.locate()))
            for file in distribution.files or []
            if ".dist-info" in str(file) and re.search("(?i)licen[sc]e|copying|notice", str(file))
        )
        texts[title] = "\n\n".join([title, *declared, _read(files)])
    return texts


def _of_debian(libraries: list[str]) -> dict[str, str]:
    if not shutil.which("dpkg"):
        return {}
    packages = packages_holding(Path(path).name for path in libraries if is_system(path))
    notices = {package: Path("/usr/share/doc", package, "copyright") for package in packages}
    return {package: _read([notice]) for package, notice in notices.items() if notice.exists()}


def _of_conda(libraries: list[str]) -> dict[str, str]:
    """Python's own Windows licence covers OpenSSL and the like. In conda-forge's, each is a package."""
    carried, texts = {Path(path).name.lower() for path in libraries}, {}
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if package["name"] != "python" and carried & {Path(name).name.lower() for name in package["files"]}:
            found = Path(package["extracted_package_dir"], "info/licenses").rglob("*")
            plain = (
                path for path in found if path.is_file() and path.suffix.lower() not in (".rtf", ".docx")
            )
            title = f"{package['name']} {package['version']}"
            texts[title] = "\n\n".join([title, package["license"], _read(sorted(plain))])
    return texts
