"""Finds the facts that an explanation may state. What the tagger is unsure of is left out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from feedback.edits import Span
from feedback.explain.classify import Label, without_recasing
from feedback.explain.tagging import TaggedWord
from feedback.languages import Language
from feedback.text.tokens import SENTENCE_ENDS, is_punctuation, is_word, starts_sentence

Words = Sequence[TaggedWord]

_MODIFIERS = ("ADJ", "ADV", "DET", "NUM")
_FEATURES = {"case": "Case", "gender": "Gender", "number": "Number", "tense": "Tense"}


@dataclass(frozen=True)
class Reason:
    rule: str = ""
    """Names a template. Without one, the explanation only says what to write."""
    word: str = ""
    """The other word that the rule is about."""
    value: str = ""
    """A feature's value, such as `Dat`."""
    gender: str = ""


def find_reason(label: Label, source: Words, target: Words, span: Span, language: Language) -> Reason:
    if label.topic == "word_order":
        return _verb_position(source, target, span, language)
    span = without_recasing(source, target, span)
    index, new = span.new_start, target[span.new_start : span.new_end]
    if len(new) != 1:
        return Reason()
    word, old = new[0], " ".join(item.lower for item in source[span.start : span.end])
    value = word.sure(_FEATURES.get(label.topic, "")) or ""
    match label.topic:
        case "case" if value:
            governor = _first(reversed(target[:index]), skipping=_MODIFIERS)
            if governor and governor.sure("UPOS") == "ADP" and language.code != "et" and value != "Nom":
                return Reason("case_after", governor.lower, value)
            return _gender_and_case(target, index, language) or Reason("case", value=value)
        case "gender" | "word_form" if both := _gender_and_case(target, index, language):
            return both
        case "gender" | "number" if value:
            noun = _described_noun(target, index, language)
            if noun and noun.sure(_FEATURES[label.topic]) == value:
                return Reason("matches_noun", noun.text, value)
            return Reason("number", value=value) if word.word_class == "NOUN" and label.topic == "number" else Reason()
        case "tense" if value in ("Past", "Pres") and word.sure("Mood") == "Ind":
            return Reason("tense", value=value)
        case "agreement" if word.is_surely_finite:
            return _subject(target, index)
        case "verb_form" if old and index and word.sure("VerbForm") in ("Inf", "Part", "Ger", "Sup"):
            before = target[index - 1]
            if before.word_class in ("AUX", "ADP") or before.lower in ("to", "zu", "att"):
                return Reason("verb_after", before.lower)
        case "article" if language.code == "en" and {old, word.lower} == {"a", "an"}:
            return Reason("vowel_sound" if word.lower == "an" else "consonant_sound")
        case "article" if not old and (noun := _described_noun(target, index, language)):
            return Reason("needs_article", noun.text)
        case "comma" if not old and index + 1 < len(target) and target[index + 1].sure("UPOS") == "SCONJ":
            return Reason("comma_before", target[index + 1].text)
        case "capitals" if word.text[0].isupper():
            return _capital(target, index, language)
    return Reason()


def _first(words: Iterable[TaggedWord], skipping: Sequence[str]) -> TaggedWord | None:
    return next((word for word in words if word.word_class not in skipping), None)


def _described_noun(words: Words, index: int, language: Language) -> TaggedWord | None:
    """The noun that an article or adjective stands beside."""
    word_class = words[index].word_class
    if word_class == "ADJ" and language.adjectives_follow and index and words[index - 1].sure("UPOS") == "NOUN":
        return words[index - 1]
    noun = _first(words[index + 1 :], skipping=("ADJ", "ADV"))
    if noun is None or noun.sure("UPOS") != "NOUN" or word_class not in ("ADJ", "DET", "PRON"):
        return None
    # In "a bus stop" the first noun is not the head.
    following = words[words.index(noun, index) + 1 :][:1]
    return None if language.code == "en" and any(word.word_class == "NOUN" for word in following) else noun


def _gender_and_case(words: Words, index: int, language: Language) -> Reason | None:
    """German "ein" for "einen" may be a slip in either, so both are named."""
    word, noun = words[index], _described_noun(words, index, language)
    case, gender = word.sure("Case"), word.sure("Gender")
    if noun and case and gender and case != "Nom" and word.sure("Number") == "Sing" and noun.sure("Gender") == gender:
        return Reason("gender_and_case", noun.text, case, gender)
    return None


def _subject(words: Words, index: int) -> Reason:
    """Only a personal pronoun is named: without a parse, a noun before the verb may not be its subject."""
    verb, before = words[index], words[max(index - 2, 0) : index]
    if before and before[-1].sure("UPOS") == "PRON" and before[-1].sure("Case") == "Nom":
        pronoun, joined = before[-1], len(before) == 2 and before[0].word_class == "CCONJ"
        if not joined and pronoun.sure("Person") and pronoun.sure("Person") == verb.tags.get("Person"):
            return Reason("agrees_with", pronoun.text)
    return Reason("agrees")


def _capital(words: Words, index: int, language: Language) -> Reason:
    if starts_sentence([word.text for word in words], index):
        return Reason("sentence_capital")
    if language.capitalises_nouns and words[index].sure("UPOS") == "NOUN":
        return Reason("noun_capital")
    return Reason("name_capital") if words[index].sure("UPOS") == "PROPN" else Reason()


def _verb_position(source: Words, target: Words, span: Span, language: Language) -> Reason:
    old, new = source[span.start : span.end], target[span.new_start : span.new_end]
    clause_start = max((n + 1 for n in range(span.new_start) if is_punctuation(target[n].text)), default=0)
    opener = next((word for word in target[clause_start : span.new_start] if word.word_class == "SCONJ"), None)
    rest = target[span.new_end : span.new_end + 1]
    if language.verb_last and opener and opener.sure("UPOS") and _moved_verb(new[-1], old[-1]):
        ends_clause = not any(is_word(word.text) and word.word_class != "CCONJ" for word in rest)
        return Reason("verb_last", opener.lower) if ends_clause else Reason()
    follows_subject = len(new) > 1 and new[1].word_class in ("PRON", "NOUN", "PROPN", "DET")
    is_statement = target[-1].text != "?" and span.new_start and target[span.new_start - 1].text not in SENTENCE_ENDS
    if language.verb_second and not opener and _moved_verb(new[0], old[0]) and follows_subject and is_statement:
        return Reason("verb_second")
    return Reason()


def _moved_verb(word: TaggedWord, was_there: TaggedWord) -> bool:
    return word.is_surely_finite and word.lower != was_there.lower
