"""Ways to damage a valid specimen, and the law that every parser must keep."""

import copy
import io
import json
import re
import time
import zipfile

from hypothesis import strategies as st

from tessera.errors import TesseraError
from tessera.selfcheck.specimens import archive

# Hypothesis picks the seed. Its own draws favour small numbers, which would damage mostly a file's start.
chances = st.randoms(use_true_random=True)
# Linear work on a long input takes a small part of this, even on a busy machine.
PATIENCE = 2.0
_NUMBERS = [b"0", b"-1", b"7", b"255", b"55296", b"65536", b"1114112", b"4294967296", b"9" * 5000, b"", b"x"]
_JSON_VALUES = [
    None, True, False, 0, 1, -1, 300, 2**31, 2**32 - 1, 10**30, 0.5, 1e308, "", " ", "a", "(", "a*", "猫",
    "\ud800", "two\nlines", [], [[]], ["a"], {}, {"a": 0},
]  # fmt: skip


def result_or_refusal(parse, *arguments):
    """What the parser gives, or None if it refuses in one line. Anything else fails the test."""
    started = time.process_time()
    try:
        result = parse(*arguments)
    except TesseraError as error:
        assert len(str(error).splitlines()) == 1
        result = None
    assert time.process_time() - started < PATIENCE * 2
    return result


def seconds_for(parse, *arguments):
    started = time.process_time()
    result_or_refusal(parse, *arguments)
    return time.process_time() - started


def text_from(fragments):
    """Text made mostly of the fragments that mean something to a parser."""
    pieces = st.sampled_from(fragments)
    return st.lists(st.one_of(pieces, pieces, st.characters(codec="utf-8")), max_size=30).map("".join)


def damaged_bytes(chance, data, fragments=(b"\0",)):
    for _ in range(chance.choice([1, 1, 2, 4])):
        data = _damaged_once(chance, data, fragments)
    return data


def _damaged_once(chance, data, fragments):
    start = chance.randrange(len(data) + 1)
    end = start + chance.choice([1, 2, 8, 40])
    match chance.choice(["flip", "flip", "cut", "drop", "repeat", "splice", "insert", "insert", "number"]):
        case "flip":
            flipped = bytes(byte ^ (1 << chance.randrange(8)) for byte in data[start : start + 1])
            return data[:start] + flipped + data[start + 1 :]
        case "cut":
            return data[:start]
        case "drop":
            return data[:start] + data[end:]
        case "repeat":
            return data[:start] + data[start:end] * chance.choice([2, 3, 50]) + data[end:]
        case "splice":
            place = chance.randrange(len(data) + 1)
            return data[:place] + data[start:end] + data[place:]
        case "insert":
            return data[:start] + chance.choice(fragments) + data[start:]
        case _:
            number = re.compile(rb"\d+").search(data, start)
            if number is None:
                return data
            return data[: number.start()] + chance.choice(_NUMBERS) + data[number.end() :]


def parts_of(zipped):
    with zipfile.ZipFile(io.BytesIO(zipped)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def damaged_archive(chance, zipped, fragments):
    """A sound zip with one damaged part, which gets past the checksums to the parser behind them."""
    parts = parts_of(zipped)
    name = chance.choice(list(parts))
    parts[name] = damaged_bytes(chance, parts[name], fragments)
    return archive(parts)


def damaged_json(chance, data):
    """Valid JSON with one value dropped or swapped, at any depth."""
    content = json.loads(data)
    holder = content
    while True:
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key = chance.choice(keys)
        inner = holder[key]
        if not (isinstance(inner, dict | list) and inner and chance.random() < 0.85):
            break
        holder = inner
    change = chance.random()
    if change < 0.15:
        del holder[key]
    elif change < 0.3:
        holder[key] = copy.deepcopy(holder[chance.choice(keys)])
    else:
        holder[key] = chance.choice(_JSON_VALUES)
    return json.dumps(content).encode()
