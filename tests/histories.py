"""Small training runs for the tests."""

from tessera.tokenizing.tokenizer_files import TokenizerFile, load_tokenizer_file
from tessera.training.export import tokenizer_json
from tessera.training.options import Options
from tessera.training.sources import Source, train_source

SPLITS = ["whitespace", "marker", "gpt2", "cl100k", "none"]


def trained(text, *options, **named):
    return train_source(Source(text), Options(*options, **named)).history


def loaded(history):
    return load_tokenizer_file("mine", TokenizerFile("tokenizer.json", tokenizer_json(history)))
