"""Misspells words: as a language's learners do, and as anyone's fingers do."""

from collections import defaultdict
from random import Random

from feedback.lexicon.lookup import Lexicon
from feedback.lexicon.spelling import without_accents

KEYBOARD_ROWS = (
    *("qwertyuiop", "asdfghjkl", "zxcvbnm"),
    *("йцукенгшщзх", "фывапролджэ", "ячсмитьбю"),
    *("ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),
)
VOWELS = "aeiouyаеиоуяієαεηιουω"


def drop_accents(word: str) -> str:
    # In Cyrillic, й and ї are letters with keys of their own.
    return "".join(letter if "а" <= letter.lower() <= "џ" else without_accents(letter) for letter in word) or word


class Typist:
    def __init__(self, lexicon: Lexicon) -> None:
        self._alphabet = lexicon.alphabet
        self._habits: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for slip, count in lexicon.tables.slips.items():
            wrong, right = slip.split(">")
            self._habits[right].append((wrong, count))
        self._accented: dict[str, list[str]] = defaultdict(list)
        for letter in self._alphabet:
            self._accented[drop_accents(letter)].append(letter)

    def misspell(self, word: str, random: Random) -> str:
        for _ in range(1 + (len(word) > 5 and random.random() < 0.2)):
            habit = self._habitual(word, random) if random.random() < 0.6 else None
            word = habit or self._accidental(word, random) or word
        return word

    def _habitual(self, word: str, random: Random) -> str | None:
        marked = f"^{word}"
        options = [
            (marked[:start] + wrong + marked[end:], count)
            for start in range(len(marked))
            for end in range(start + 1, min(start + 3, len(marked)) + 1)
            for wrong, count in self._habits.get(marked[start:end], ())
        ]
        if not options:
            return None
        spellings, weights = zip(*options, strict=True)
        return str(random.choices(spellings, weights)[0]).replace("^", "")

    def _accidental(self, word: str, random: Random) -> str:
        accented = [at for at, letter in enumerate(word) if drop_accents(letter) != letter]
        if accented and random.random() < 0.45:
            at = random.choice(accented)
            return drop_accents(word) if random.random() < 0.4 else word[:at] + drop_accents(word[at]) + word[at + 1 :]
        at = random.randrange(len(word) > 3, len(word))
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        beside = [row[n] for row in KEYBOARD_ROWS for n in range(len(row)) if abs(n - row.find(letter)) == 1]
        beside = [key for key in beside if any(key in row and letter in row for row in KEYBOARD_ROWS)]
        vowels = [vowel for vowel in VOWELS if vowel in self._alphabet] if letter in VOWELS else []
        slips = [
            tail,
            tail,
            letter * 2 + tail,
            tail[:1] + letter + tail[1:],
            *(random.choice(keys) + tail for keys in (beside, vowels, self._accented.get(letter)) if keys),
            *([random.choice(beside) + letter + tail] if beside else []),
        ]
        return head + random.choice(slips)
