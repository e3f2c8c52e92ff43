"""Merges simplemma's dictionary, wordfreq's list and the corpora's words into compact files."""

import math
from collections import Counter
from pathlib import Path
from typing import Any
from zlib import crc32

import marisa_trie
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save

from feedback.languages import Language
from feedback.lexicon.spelling import skeleton
from feedback.lexicon.tables import Tables
from feedback.text.tokens import is_word

WORDS_FILE, COLUMNS_FILE, SEARCH_FILE = "words.marisa", "columns.safetensors", "search.txt"
LOWER_IN_DICTIONARY, CAPITAL_IN_DICTIONARY, IN_CORPUS = 1, 2, 4
SEARCH_SIZE = 120_000


def build_lexicon(folder: Path, language: Language, tables: Tables) -> None:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    dictionary: dict[str, str] = {}
    if language.has_dictionary:
        code = "tl" if language.code == "fil" else language.code
        dictionary.update(DefaultDictionaryFactory(cache_max_size=0).get_dictionary(code).items())
    forms = [form.lower() for form in dictionary]
    lemmas = [lemma.lower() for lemma in dictionary.values()]
    zipfs = _zipfs(language, tables, forms)
    trie = marisa_trie.Trie([*forms, *set(lemmas), *zipfs])

    def ids(words: list[str]) -> NDArray[np.int32]:
        return np.fromiter(map(trie.key_id, words), np.int32, len(words))

    zipf = np.zeros(len(trie), np.float32)
    zipf[ids(list(zipfs))] = list(zipfs.values())
    form_ids, lemma_ids = ids(forms), ids(lemmas)
    capital = np.fromiter((form[:1].isupper() for form in dictionary), bool, len(forms))
    sources = np.zeros(len(trie), np.uint8)
    sources[form_ids[~capital]] |= LOWER_IN_DICTIONARY
    sources[form_ids[capital]] |= CAPITAL_IN_DICTIONARY
    capital_share = np.array([0.5, 0.0, 1.0, 0.5], np.float32)[sources]
    for word, (_, lower, upper) in tables.vocabulary.items():
        index = trie[word]
        sources[index] |= IN_CORPUS
        capital_share[index] = (upper + capital_share[index]) / (lower + upper + 1)

    # A spelling can have two lemmas, one for each case: "Essen" and "essen".
    lemma = np.tile(np.arange(len(trie), dtype=np.int32), (2, 1))
    for row, preferred in enumerate((~capital, capital)):
        lemma[row, form_ids] = lemma_ids
        lemma[row, form_ids[preferred]] = lemma_ids[preferred]
    lemma_zipf = zipf.copy()
    np.maximum.at(lemma_zipf, lemma_ids, zipf[form_ids])
    by_lemma = np.lexsort((form_ids, -zipf[form_ids], lemma_ids))

    used = np.flatnonzero(np.maximum(lemma_zipf[lemma].max(axis=0), zipf) > 0)
    used = used[np.argsort(-zipf[used], kind="stable")]
    words = [trie.restore_key(index) for index in used.tolist()]
    skeletons = skeleton("\t|".join(words), language).split("\t|")
    keys = np.fromiter((crc32(text.encode()) for text in skeletons), np.uint32, len(words))
    by_key = np.argsort(keys, kind="stable")

    trusted = np.flatnonzero((sources[used] > 0) | (zipf[used] >= 2.5))[:SEARCH_SIZE].tolist()
    searched = sorted((row for row in trusted if is_word(words[row])), key=lambda row: len(skeletons[row]))
    (folder / SEARCH_FILE).write_bytes("\n".join(skeletons[row] for row in searched).encode())
    (folder / WORDS_FILE).write_bytes(trie.tobytes())
    columns: dict[str, NDArray[Any]] = {
        "zipf": zipf.astype(np.float16),
        "lemma_zipf": lemma_zipf.astype(np.float16),
        "capital_share": capital_share.astype(np.float16),
        "sources": sources,
        "lemma": lemma,
        "paradigm_lemmas": lemma_ids[by_lemma],
        "paradigm_forms": form_ids[by_lemma],
        "skeleton_keys": keys[by_key],
        "skeleton_words": used[by_key].astype(np.int32),
        "search_words": used[searched].astype(np.int32),
    }
    (folder / COLUMNS_FILE).write_bytes(save(columns))


def _zipfs(language: Language, tables: Tables, forms: list[str]) -> dict[str, float]:
    """The base-10 logarithm of each word's uses in a billion words."""
    shares = _shares(tables.frequencies) if tables.frequencies else _wordfreq_shares(language, forms)
    corpus = _shares({word: counts[0] for word, counts in tables.vocabulary.items()})
    # A corpus is small, so a word that only it has is rarer than its count says.
    shares = {word: share / 10 for word, share in corpus.items()} | shares
    return {word: math.log10(share) + 9 for word, share in shares.items()}


def _shares(counts: dict[str, int]) -> dict[str, float]:
    total = Counter(counts).total()
    return {word: count / total for word, count in counts.items()}


def _wordfreq_shares(language: Language, forms: list[str]) -> dict[str, float]:
    """wordfreq's keys are case-folded ("gross", "τησ"), so their real spellings are put back."""
    import wordfreq

    buckets = wordfreq.read_cBpack(wordfreq.available_languages()[language.code])
    folded = {word: 10 ** (-index / 100) for index, bucket in enumerate(buckets) for word in bucket if is_word(word)}
    shares = {word[:-1] + "ς" if word.endswith("σ") else word: share for word, share in folded.items()}
    sharp = [form for form in forms if "ß" in form and form.casefold() in folded]
    double = {form for form in forms if "ss" in form} if sharp else set()
    for form in sharp:
        shares[form] = folded[form.casefold()]
        if form.casefold() not in double:
            shares.pop(form.casefold(), None)
    return shares
