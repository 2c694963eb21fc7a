"""Small tokenizers that the tokenizers library trains, and saves as a vocab.json and a merges.txt."""

from functools import cache

from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, trainers
from tokenizers.pre_tokenizers import ByteLevel, Split

from tessera.storage.samples import book
from tessera.tokenizing.patterns import PATTERNS

# Words that a careless reader takes for the fields of a tekken.json, and signs that it takes for a comment.
_AWKWARD = "config\nvocab\nmodel\n##\n(self.name _id .get (x [i café\n" * 200


def _trained(library):
    trainer = trainers.BpeTrainer(
        vocab_size=600,
        initial_alphabet=ByteLevel.alphabet(),
        special_tokens=["<|endoftext|>"],
        show_progress=False,
    )
    library.train_from_iterator([book()[:20_000], _AWKWARD], trainer)
    return library


@cache
def like_gpt2():
    library = Tokenizer(models.BPE())
    library.pre_tokenizer = ByteLevel(add_prefix_space=False)
    return _trained(library)


@cache
def like_qwen():
    library = Tokenizer(models.BPE())
    library.normalizer = normalizers.NFC()
    library.pre_tokenizer = pre_tokenizers.Sequence(
        [Split(Regex(PATTERNS["qwen"]), "isolated"), ByteLevel(add_prefix_space=False, use_regex=False)]
    )
    return _trained(library)


def save_pair(library, folder):
    folder.mkdir(exist_ok=True)
    library.model.save(str(folder))
    return folder
