import hashlib
import json

import pytest

from references import vocabulary_file
from tessera.errors import TesseraError
from tessera.pricing import families, tokenizer_choices
from tessera.pricing.families import FAMILIES, family_of
from tessera.pricing.methods import method_for
from tessera.services import Services
from tessera.tokenizing.tokenizer_files import TokenizerFile

FAMILY = {family.key: family for family in FAMILIES}
LLAMA = "fireworks/llama-v3p1-8b-instruct"


def ranks(count):
    return b"\n".join(vocabulary_file("r50k_base.tiktoken").splitlines()[:count])


def add(services, name, count):
    services.catalog.add(name, TokenizerFile("ranks.tiktoken", ranks(count), "gpt2"))
    services.price_book.reload()


def counted(services, name):
    method = method_for(services.prices.model(name))
    return method.name, method.accuracy


@pytest.fixture
def makers_file(monkeypatch):
    """Meta's file may not be bundled, so a small one takes its hash's place."""
    llama = FAMILY["llama3"]._replace(sha256=hashlib.sha256(ranks(700)).hexdigest())
    for module in (families, tokenizer_choices):
        monkeypatch.setattr(module, "FAMILIES", (llama, FAMILY["deepseek"]))


def test_every_family_has_models_and_advice(services):
    assert {family_of(model) for model in services.prices.models.values()} >= set(FAMILIES)
    assert all(family.advice for family in FAMILIES)


def test_a_distilled_model_is_in_neither_parents_family(services):
    assert family_of(services.prices.model("groq/deepseek-r1-distill-llama-70b")) is None


def test_a_models_choice_beats_its_familys_and_both_outlive_renaming_and_a_restart(services, catalog):
    add(services, "one", 500)
    add(services, "other", 600)
    services.price_book.choose_tokenizer(FAMILY["deepseek"], "one")
    services.price_book.choose_tokenizer("deepseek-flash", "other")
    services.catalog.rename("one", "renamed")
    later = Services(services.home, catalog)
    assert counted(later, "deepseek-v4-pro") == ("renamed", "stand-in")
    assert counted(later, "fireworks/deepseek-v3p2") == ("renamed", "stand-in")
    assert counted(later, "deepseek-flash") == ("other", "stand-in")
    assert counted(later, "grok-4.7") == ("o200k_base", "stand-in")
    assert json.loads((services.home / "model-tokenizers.json").read_text())["version"] == 1


def test_a_familys_choice_leaves_an_exact_count_alone(services):
    add(services, "mine", 500)
    services.price_book.choose_tokenizer(FAMILY["qwen"], "mine")
    assert counted(services, "groq/qwen3-32b") == ("qwen3", "exact")
    assert counted(services, "together/qwen4-max") == ("mine", "stand-in")


def test_removing_a_tokenizer_brings_the_stand_in_back(services):
    add(services, "mine", 500)
    services.price_book.choose_tokenizer("deepseek-flash", "mine")
    services.catalog.remove("mine")
    services.price_book.reload()
    assert counted(services, "deepseek-flash") == ("o200k_base", "stand-in")
    with pytest.raises(TesseraError, match="not in your library"):
        services.price_book.choose_tokenizer("deepseek-flash", "mine")


@pytest.mark.usefixtures("makers_file")
def test_the_makers_file_makes_its_own_family_exact_and_no_other(services):
    add(services, "nearly", 699)
    assert counted(services, LLAMA) == ("cl100k_base", "stand-in")
    add(services, "theirs", 700)
    assert counted(services, LLAMA) == ("theirs", "exact")
    services.price_book.choose_tokenizer("deepseek-flash", "theirs")
    assert counted(services, "deepseek-flash") == ("theirs", "stand-in")


def test_damaged_choices_are_named_and_prices_still_load(services):
    services.home.mkdir()
    (services.home / "model-tokenizers.json").write_text('{"version": 1, "models": {"deepseek-flash": 7}}')
    assert counted(services, "deepseek-flash") == ("o200k_base", "stand-in")
    assert "model-tokenizers.json" in services.price_book.problem


def test_the_command_line_counts_with_the_choice(services, tessera, tmp_path):
    add(services, "mine", 500)
    services.price_book.choose_tokenizer(FAMILY["deepseek"], "mine")
    (tmp_path / "a.txt").write_text("Call me Ishmael.")
    _, printed, _ = tessera("count", tmp_path / "a.txt", "--model", "deepseek-flash", "--json")
    assert json.loads(printed)["tokens"] == len(services.catalog.load("mine").encode("Call me Ishmael."))
