"""Small training runs for the tests."""

from tessera.training.export import as_tokenizer
from tessera.training.options import Options
from tessera.training.sources import Source, preset, train_source


def trained(text, *options, **named):
    return train_source(Source(text), Options(*options, **named)).history


def worked(example):
    return train_source(*preset(example)).history


def loaded(history):
    return as_tokenizer("mine", history)
