from tessera.quoting.phrases import repeated_phrases
from tessera.tokenizing.counters import TokenizerCounter


def phrases(catalog, text):
    return [tuple(each) for each in repeated_phrases(TokenizerCounter(catalog.load("o200k_base")), text)]


def test_a_phrase_is_listed_once_at_its_full_length_with_its_tokens_in_all(catalog):
    text = "It is important to note that cats nap. Dogs bark, and it is important to note that. "
    text += "I know it is important to note that too"
    assert phrases(catalog, text) == [("it is important to note that", 3, 18)]


def test_a_phrase_stops_at_a_sentences_end(catalog):
    assert phrases(catalog, "She left. He stayed. She left. He stayed.") == []


def test_a_novels_dearest_phrases_are_found(catalog, moby):
    dearest = phrases(catalog, moby)[:5]
    assert "the sperm whale" in [phrase.lower() for phrase, _, _ in dearest]


def test_one_word_over_and_over_is_no_flood(catalog):
    assert len(phrases(catalog, "la " * 20_000)) <= 1
