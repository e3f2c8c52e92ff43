"""Japanese words and their endings, through Janome, whose dictionary is the one that wordfreq counted with."""

from functools import cache, lru_cache
from threading import Lock
from typing import Any, NamedTuple

_ROWS = {
    row[2]: row for row in ("かきく", "がぎぐ", "さしす", "たちつ", "なにぬ", "ばびぶ", "まみむ", "らりる", "わいう")
}
"""A consonant verb's endings before ない, before ます, and alone."""
_BEFORE_TA = {"く": "い", "ぐ": "い", "す": "し", "ぬ": "ん", "ぶ": "ん", "む": "ん"}
_busy = Lock()


class Morpheme(NamedTuple):
    text: str
    lemma: str
    word_class: str
    """IPADIC's, such as `動詞,自立,*,*`."""
    conjugation: str
    form: str
    reading: str

    @property
    def is_content(self) -> bool:
        return self.word_class.startswith(
            ("名詞", "動詞,自立", "形容詞,自立", "副詞", "接続詞", "連体詞", "接頭詞")
        ) and (self.lemma != "する" and "非自立" not in self.word_class)


@cache
def _tokenizer() -> Any:
    from janome.tokenizer import Tokenizer

    return Tokenizer()


@lru_cache(maxsize=1 << 14)
def morphemes(text: str) -> tuple[Morpheme, ...]:
    with _busy:
        return tuple(
            Morpheme(item.surface, item.base_form, item.part_of_speech, item.infl_type, item.infl_form, item.reading)
            for item in _tokenizer().tokenize(text)
            if item.surface.strip()
        )


def lemma(text: str) -> str:
    """The phrase without its grammatical endings."""
    parts = _stem(morphemes(text))
    return "".join([*(part.text for part in parts[:-1]), parts[-1].lemma]) if parts else text


def inflected_like(word: str, original: str) -> str | None:
    """`word`, a lemma, with the endings of `original`. None if it is not of a class that can take them."""
    parts, own = morphemes(original), morphemes(word)
    stem = _stem(parts)
    if not stem or not own:
        return word
    last, tail, new = stem[-1], list(parts[len(stem) :]), own[-1]
    if tail and tail[0].lemma == "する":
        last = tail.pop(0)
    ending = "".join(part.text for part in tail)
    if last.word_class.startswith("形容詞") and new.word_class.startswith("形容詞"):
        return word[:-1] + last.text[len(last.lemma) - 1 :] + ending
    if not last.word_class.startswith("動詞"):
        if new.word_class.startswith("形容詞") and ending == "な":
            return word
        return word + ending if new.conjugation == "*" and last.conjugation == "*" else None
    if "サ変接続" in new.word_class:
        return _conjugated(word + "する", "サ変", last.form, ending)
    return (
        _conjugated(word, new.conjugation, last.form, ending)
        if new.form == "基本形" and "動詞" in new.word_class[:2]
        else None
    )


def _stem(parts: tuple[Morpheme, ...]) -> tuple[Morpheme, ...]:
    return parts[: max((number + 1 for number, part in enumerate(parts) if part.is_content), default=0)]


def _conjugated(verb: str, conjugation: str, form: str, ending: str) -> str | None:
    if form == "基本形":
        return verb + ending
    if not form.startswith(("連用", "未然形", "未然レル")):
        return None
    # The passive, the causative and the past each have a variant for each class of verb.
    passive = form.startswith("未然") and ending.startswith(("れ", "られ", "せ", "させ"))
    ending = ending[ending.startswith(("られ", "させ")) :] if passive else ending
    ending = {"だ": "た", "で": "て"}.get(ending[:1], ending[:1]) + ending[1:]
    if conjugation.startswith("サ変") and verb.endswith("する"):
        return verb[:-2] + ("さ" if passive else "し") + ending
    if conjugation.startswith("一段"):
        return verb[:-1] + ({"れ": "ら", "せ": "さ"}[ending[0]] if passive else "") + ending
    if not conjugation.startswith("五段") or verb[-1] not in _ROWS:
        return None
    if not ending.startswith(("た", "て")) or ending.startswith(("たい", "たく", "たかっ")):
        return verb[:-1] + _ROWS[verb[-1]][form.startswith("連用")] + ending
    link = "っ" if "促音便" in conjugation else _BEFORE_TA.get(verb[-1], "っ")
    voiced = {"た": "だ", "て": "で"}[ending[0]] if verb[-1] in "ぐぬぶむ" else ending[0]
    return verb[:-1] + link + voiced + ending[1:]
