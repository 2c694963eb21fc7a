"""Start to a mapped window, frozen beside from source. Give it the frozen program; it needs xdotool."""

import os
import statistics
import subprocess
import sys
import time

from harness import timed

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def wait_for_window(process):
    search = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(process.pid), "--name", "Tessera"]
    while subprocess.run(search, capture_output=True).returncode:
        time.sleep(0.005)


def start(*command):
    with subprocess.Popen(command) as process:
        took = timed(lambda: wait_for_window(process))
        process.kill()
    return took


runs = [(start(sys.argv[1]), start(sys.executable, "-m", "tessera")) for _ in range(15)]
frozen, source = map(statistics.median, zip(*runs, strict=True))
print(f"frozen {frozen:.0f} ms, from source {source:.0f} ms, ratio {frozen / source:.2f}")
