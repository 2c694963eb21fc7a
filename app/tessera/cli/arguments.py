"""The command line's grammar."""

import argparse
import codecs
import contextlib
from collections.abc import Callable

from tessera import __version__
from tessera.tokenizing.bundled import DEFAULT_TOKENIZER

_FILE_HELP = "a file, a folder of chapters, or - for standard input"
_LARGEST_NUMBER = 10**12
# Each turn is priced by itself, which takes time.
_MOST_TURNS = 100_000
# Python's codecs for domain names and string literals.
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")


def _encoding(name: str) -> str:
    with contextlib.suppress(LookupError, UnicodeError):
        "a".encode(name)
        usual_name = codecs.lookup(name).name
        if usual_name not in _NOT_FOR_FILES:
            return usual_name.removesuffix("-sig")
    raise argparse.ArgumentTypeError(f"{name} is not a text encoding")


def _add_tokenizer(parser: argparse.ArgumentParser, *, or_model: bool = False) -> None:
    parser.add_argument("--pattern", default="", help="for a .tiktoken file: how text is split first")
    choice = parser.add_mutually_exclusive_group()
    if or_model:
        choice.add_argument("--model", metavar="M", help="count as this model does")
    choice.add_argument(
        "--tokenizer", metavar="T", help=f"a tokenizer's name or file (default: {DEFAULT_TOKENIZER})"
    )


def _add_input(parser: argparse.ArgumentParser, *, many: bool = False, notes: bool = True) -> None:
    parser.set_defaults(skip_notes=False)
    if notes:
        parser.add_argument(
            "--skip-notes", action="store_true", help="leave out front matter and <!-- comments -->"
        )
    parser.add_argument("files", metavar="FILE", nargs="+" if many else 1, help=_FILE_HELP)
    parser.add_argument(
        "--encoding", type=_encoding, help="read text files in this encoding, without guessing"
    )


def _add_allow_special(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--allow-special", action="store_true", help="read <|endoftext|> and its like as special tokens"
    )


def _add_vocab(parser: argparse.ArgumentParser) -> None:
    kinds = ["word-start", "continuation", "number", "punctuation", "white-space", "byte", "special"]
    _add_tokenizer(parser)
    parser.add_argument("--search", metavar="S", default="", help="keep the tokens that match")
    parser.add_argument(
        "--by", choices=["text", "exact", "regex", "id"], default="text", help="how S matches"
    )
    parser.add_argument("--kind", choices=kinds, default="")
    parser.add_argument("--script", default="", help="such as Latin or Han")
    parser.add_argument(
        "--in", dest="document", metavar="FILE", help="keep and count the tokens of this file"
    )
    parser.add_argument(
        "--sort", choices=["id", "token", "raw", "bytes", "length", "kind", "script", "count"], default="id"
    )
    parser.add_argument("--descending", action="store_true")
    parser.add_argument("--csv", action="store_true", help="print CSV")
    parser.set_defaults(encoding=None, skip_notes=False)


def _at_least(least: int, most: int = _LARGEST_NUMBER) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        with contextlib.suppress(ValueError):
            if least <= int(text) <= most:
                return int(text)
        raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most:,}")

    return whole_number


def _add_train(parser: argparse.ArgumentParser) -> None:
    _add_input(parser, many=True, notes=False)
    parser.add_argument(
        "--out", required=True, metavar="FILE.json", help="a tokenizer.json, or a .tiktoken file"
    )
    parser.add_argument("--algorithm", choices=["bpe", "wordpiece", "unigram"], default="bpe")
    parser.add_argument("--units", choices=["bytes", "characters"], default="bytes")
    parser.add_argument("--split", choices=["whitespace", "marker", "gpt2", "cl100k", "none"], default="gpt2")
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--merges", type=_at_least(0), metavar="N", help="entries to learn (default: 1000)")
    size.add_argument("--vocab-size", type=_at_least(1), metavar="N", help="entries in all")
    parser.add_argument("--min-count", type=_at_least(1), metavar="N", default=2)
    parser.add_argument("--special", action="append", default=[], metavar="TOKEN", help="add a special token")


def _add_cost(parser: argparse.ArgumentParser) -> None:
    _add_input(parser, many=True)
    _add_allow_special(parser)
    parser.add_argument("--model", metavar="M", required=True)
    parser.add_argument("--instructions", metavar="TEXT", default="", help="sent along with the files")
    for flag, least, most, summary in (
        ("--reply-tokens", 0, _LARGEST_NUMBER, "the length of the reply"),
        ("--passes", 1, _LARGEST_NUMBER, "how often the whole job is run"),
        ("--turns", 1, _MOST_TURNS, "turns of a conversation that resends its history"),
        ("--follow-up-tokens", 0, _LARGEST_NUMBER, "the length of each later message"),
        ("--budget", 0, _LARGEST_NUMBER, "fit within this many tokens, if that is under the context window"),
    ):
        parser.add_argument(flag, type=_at_least(least, most), default=least, metavar="N", help=summary)
    parser.add_argument("--cached", action="store_true", help="use cached-input rates for repeated text")
    parser.add_argument("--batch", action="store_true", help="use batch rates")


def _add_split(parser: argparse.ArgumentParser) -> None:
    _add_input(parser)
    _add_tokenizer(parser, or_model=True)
    _add_allow_special(parser)
    parser.add_argument("--max-tokens", type=_at_least(1), metavar="N", required=True)
    parser.add_argument("--out", metavar="DIR", required=True)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tessera",
        description=(
            "See how language models cut text into tokens. With no command, opens the window on any FILEs."
        ),
    )
    parser.add_argument("--version", action="version", version=f"tessera {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.add_argument("--json", action="store_true", help="print JSON")
        return added

    count = command("count", "count the tokens in files")
    _add_input(count, many=True)
    _add_tokenizer(count, or_model=True)
    _add_allow_special(count)

    encode = command("encode", "print a file's token IDs as a JSON array")
    _add_input(encode)
    _add_tokenizer(encode)
    _add_allow_special(encode)

    decode = command("decode", "print the text for a file of token IDs")
    _add_input(decode, notes=False)
    _add_tokenizer(decode)

    _add_vocab(command("vocab", "list or search a vocabulary"))
    _add_input(command("text", "print exactly the text that is counted"))
    _add_cost(command("cost", "work out what a job costs and whether it fits"))
    _add_split(command("split", "cut a text into numbered parts under a budget"))
    _add_train(command("train", "train a tokenizer"))
    command("tokenizers", "list the tokenizers")
    command("models", "list the models and their prices")
    command("lessons", "list the lessons")
    worksheet = command("worksheet", "write a lesson's worksheet or answer key")
    worksheet.add_argument("lesson", metavar="LESSON", help="a lesson's name, number or file")
    worksheet.add_argument("--out", metavar="FILE.pdf", required=True)
    worksheet.add_argument("--answers", action="store_true", help="write the answer key")
    command("check", "test this installation")
    return parser
