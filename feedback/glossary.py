"""A text's hard words as a table for a teacher."""

from collections.abc import Iterator

from feedback.placing import Asked
from feedback.review import Reviewer

MOST_ENTRIES, SUBSTITUTES = 100, 3
CONTEXT = 60


def glossary(reviewer: Reviewer, asked: Asked) -> Iterator[list[str]]:
    """Each word once, in the order of the text. Only the hardest are given substitutes."""
    text, language = asked.text, asked.language
    review = reviewer.review(text, language.tag, flags=False, level=asked.level)
    first_uses = {text[word.start : word.end].lower(): word for word in reversed(review.words)}.values()
    hardest = set(sorted(first_uses, key=lambda word: -word.complexity)[:MOST_ENTRIES])
    yield ["Word", "Estimated level", "Simpler words", "In the text"]
    for word in sorted(first_uses, key=lambda word: word.start):
        simpler = "(not looked up)"
        if word in hardest:
            substitutes = reviewer.word_at(text, word.start, word.end, language).substitutes
            simpler = ", ".join(item.text for item in substitutes[:SUBSTITUTES])
        around = text[max(word.start - CONTEXT, 0) : word.end + CONTEXT].split()
        whole_words = around[word.start > CONTEXT : len(around) - (word.end + CONTEXT < len(text))]
        yield [text[word.start : word.end], word.level, simpler, " ".join(whole_words or around)]
