"""The thesauri in `models/thesauri`, read in both directions."""

import lzma
from collections import defaultdict

from feedback.paths import packaged


class Thesaurus:
    def __init__(self, code: str) -> None:
        self._listed: dict[str, list[str]] = defaultdict(list)
        self._listing: dict[str, list[str]] = defaultdict(list)
        lines = lzma.decompress((packaged("models") / "thesauri" / f"{code}.tsv.xz").read_bytes()).decode().lower()
        for lemma, _, *synonyms in (line.split("\t") for line in lines.splitlines()):
            self._listed[lemma] += synonyms
            for synonym in synonyms:
                self._listing[synonym].append(lemma)

    def listed(self, lemma: str) -> list[str]:
        """Its synonyms, the closest first where the makers ordered them."""
        return self._listed.get(lemma, [])

    def listing(self, lemma: str) -> list[str]:
        """The words that have it as a synonym."""
        return self._listing.get(lemma, [])

    def linked(self, lemma: str) -> set[str]:
        return {*self.listed(lemma), *self.listing(lemma)}
