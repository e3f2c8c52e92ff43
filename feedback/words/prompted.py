"""Asks a chat model for substitutes, as MLSP's baseline did, and for a rating, as its winner did."""

import regex

from feedback.chat.protocol import ChatModel, Prompt, as_text
from feedback.languages import Language
from feedback.words.spots import Spot

_EXAMPLE = "Sentence: The council will commence the work in May.\nWord: commence"
_SUBSTITUTES = (
    "A learner of {language} does not know the word or phrase marked Word. List up to eight simpler ones in {language} "
    "that could stand in its place in the sentence, with the same meaning and in the same form, best first. "
    "The example is in English. Reply with the list alone, separated by commas."
)
_RATING = (
    "Rate how hard the word or phrase marked Word is, in this sentence, for a learner of {language}: 1 is very easy, "
    "2 easy, 3 neutral, 4 hard and 5 very hard. The example is in English. Reply with the number alone."
)
_SEPARATOR = regex.compile(r"[,;\n、，]|.*:")
_TRIMMING = regex.compile(r"^[^\p{L}]+|[^\p{L}\p{M}]+$")


def ask_substitutes(chat: ChatModel, spot: Spot, language: Language) -> list[str]:
    prompt = Prompt(_SUBSTITUTES.format(language=language.name), (_EXAMPLE, "start, begin"), _question(spot, language))
    reply = chat.reply(prompt)
    items = _SEPARATOR.split(reply.text.rpartition("</think>")[2])
    trimmed = (_TRIMMING.sub("", item) for item in (items if reply.finished else items[:-1]))
    return list(dict.fromkeys(filter(None, trimmed)))[:8]


def ask_complexity(chat: ChatModel, spot: Spot, language: Language) -> float | None:
    """None if the reply holds no rating."""
    prompt = Prompt(_RATING.format(language=language.name), (_EXAMPLE, "3"), _question(spot, language))
    rating = regex.search(r"\b[1-5]\b", chat.reply(prompt).text.rpartition("</think>")[2])
    return (int(rating[0]) - 1) / 4 if rating else None


def _question(spot: Spot, language: Language) -> str:
    return as_text(f"Sentence: {language.joined(spot.within(25).words)}\nWord: {language.joined(spot.target)}")
