"""`tessera text` on a much-edited .docx beside a bare pass over its XML, as whole processes.

Then the same at ten times the size, and a table row of 50,000 cells. It needs Linux or macOS.
"""

import os
import statistics
import subprocess
import sys
from typing import NamedTuple

from harness import MOBY, scratch_file

from manuscripts import EDITED_LOOKS, edited_docx, paragraph, word_file

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled
RUNS = 11
BARE_PASS = """
import sys, zipfile
from xml.etree.ElementTree import iterparse
paragraphs = []
for _, element in iterparse(zipfile.ZipFile(sys.argv[1]).open("word/document.xml")):
    if element.tag.endswith("}p"):
        paragraphs.append("".join(element.itertext()))
        element.clear()
print("\\n\\n".join(paragraphs))
"""
# A child's peak memory starts at its parent's, so a small process of its own starts each one.
METER = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


class Spent(NamedTuple):
    # Of the processor, which other programs disturb less than the clock.
    milliseconds: float
    megabytes: float


def spent_by(*arguments):
    seconds, peak = subprocess.check_output([sys.executable, "-c", METER, *arguments]).split()
    return Spent(float(seconds) * 1000, int(peak) / 1e6)


def saved(data):
    path = scratch_file("", "book.docx")
    path.write_bytes(data)
    return path


def tessera_text(path):
    return spent_by("-m", "tessera", "text", path)


def compare(label, path):
    """They take turns, so that both meet the same load."""
    ours = []
    bare = []
    for _ in range(RUNS):
        ours.append(tessera_text(path).milliseconds)
        bare.append(spent_by("-c", BARE_PASS, path).milliseconds)
    took = statistics.median(ours)
    alone = statistics.median(bare)
    print(f"{label}: {took:.0f} ms, bare pass {alone:.0f} ms, ratio {took / alone:.2f} (target: at most 4)")


def report(label, path):
    spent = tessera_text(path)
    print(f"{label}: {spent.milliseconds:.0f} ms, peak {spent.megabytes:.0f} MB")


compare("120,000 words, as Word formats runs", saved(edited_docx(MOBY, looks=EDITED_LOOKS)))
compare("120,000 words, one property a run", saved(edited_docx(MOBY, looks=("<w:i/>", "<w:b/>"))))
report("1,200,000 words (target: under 300 MB)", saved(edited_docx(MOBY, words=1_200_000)))
cell = f"<w:tc>{paragraph('cell')}</w:tc>"
report("a row of 50,000 cells", saved(word_file(f"<w:tbl><w:tr>{cell * 50_000}</w:tr></w:tbl>")))
