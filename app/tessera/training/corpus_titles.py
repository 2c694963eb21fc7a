"""What a corpus is called on a chart and in the library."""

from tessera.language import tr, tr_plural
from tessera.tokenizing.spelling import without_lone_surrogates
from tessera.training.choosing import CorpusKind, OwnCorpus
from tessera.training.sources import Preset, Source

_LONGEST_TITLE = 44
_WORDS_READ = 20


def corpus_title(kind: CorpusKind, source: Source, document_title: str) -> str:
    title = without_lone_surrogates(_whole_title(kind, source, document_title))
    return title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"


def _whole_title(kind: CorpusKind, source: Source, document_title: str) -> str:
    if kind is Preset.BOOK:
        return "Moby-Dick"
    if kind is Preset.LANGUAGES:
        return tr("One declaration in 30 languages")
    if kind is OwnCorpus.DOCUMENT:
        return document_title
    if source.table:
        return ", ".join(word for word, _ in source.table[:_WORDS_READ])
    if not source.paths:
        return " ".join(source.text.split(maxsplit=_WORDS_READ)[:_WORDS_READ])
    first, *others = source.paths
    if not others:
        return first.name
    message = tr_plural("{name} and {count:,} other", "{name} and {count:,} others", len(others))
    return message.format(name=first.name, count=len(others))
