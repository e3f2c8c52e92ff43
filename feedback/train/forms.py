"""Counts which features each common form and each ending has in the treebanks."""

import json
import lzma
from collections import Counter, defaultdict
from pathlib import Path

from feedback.evaluate.corpora import DataFolder
from feedback.explain.forms import bundle_of, forms_path, keys_of
from feedback.languages import ALL_LANGUAGES

INFLECTED = ("ADJ", "AUX", "DET", "NOUN", "NUM", "PRON", "PROPN", "VERB")
LEAST_USES, LEAST_SHARE = 8, 0.03
"""Fewer uses show too few of a form's readings, and a rarer reading is often an annotator's slip."""


def count_forms(data: DataFolder, models: Path) -> None:
    for code in ALL_LANGUAGES:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in data.treebank(code, "train"):
            for token, tags in zip(sentence.tokens, sentence.tags, strict=True):
                # A word that was left without features would pass for every form.
                inflected = tags["UPOS"] in INFLECTED and bundle_of(tags) != bundle_of({})
                for key in keys_of(token.strip().lower(), tags["UPOS"]) if inflected else ():
                    counts[key][bundle_of(tags)] += 1
        table = {
            key: [bundle for bundle, uses in own.most_common() if uses >= LEAST_SHARE * own.total()]
            for key, own in sorted(counts.items())
            if own.total() >= LEAST_USES
        }
        if table:
            forms_path(models, code).parent.mkdir(exist_ok=True)
            forms_path(models, code).write_bytes(lzma.compress(json.dumps(table, ensure_ascii=False).encode()))
