"""Puts errors into correct text, of the kinds and at the rates that learners' text shows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from random import Random

from rapidfuzz.distance import OSA

from feedback.correct.builtin.changes import Change, Op, apply_changes
from feedback.encoder.pieces import gap_site, word_site
from feedback.lexicon.lookup import Lexicon
from feedback.lexicon.spelling import ending_change
from feedback.lexicon.tables import GAP
from feedback.text.tokens import capitalised, cased_like, is_word, starts_sentence, uncapitalised
from feedback.train.examples import Examples
from feedback.train.survey import Survey
from feedback.train.typos import Typist, drop_accents
from feedback.train.verbs import finite_forms

FUNCTION_CLASSES = ("ADP", "AUX", "DET", "SCONJ", "PART")
MEAN_ERRORS_PER_WORD = 0.14
WITHOUT_ACCENTS = 0.05
"""The share of sentences that are typed as on a foreign keyboard or a phone."""
CONFUSED_CLASSES = ("ADP",)
INFLECTED_CLASSES = {"VERB": 1.0, "AUX": 1.0, "DET": 0.8, "ADJ": 0.7, "PRON": 0.5}
"""A wrong form of these is nearly always an error, while another form of a noun is often just as right."""
AGREEMENT_SHARE = 0.4
"""Verbs that disagree with their subject, for each other wrong form."""


class ErrorMaker:
    def __init__(self, lexicon: Lexicon, examples: Examples, survey: Survey, rates: Mapping[str, float]) -> None:
        self._lexicon = lexicon
        self._tables = lexicon.tables
        self._typist = Typist(lexicon)
        self._extra_before = survey.extra_before
        self._rates = {**rates, "agreement": AGREEMENT_SHARE * rates.get("form", 0)}
        self._finite = finite_forms(examples.treebank, lexicon)
        self._negations = set(lexicon.language.negations.split())
        self._written_for: dict[str, dict[str, int]] = defaultdict(dict)
        for wrong, corrections in self._tables.corrections.items():
            for right, count in corrections.items():
                if wrong and right and wrong != right.lower():
                    self._written_for[right.lower()][wrong] = count
        tagged = Counter(
            (word.lower(), tags.get("UPOS", ""))
            for example in examples.treebank
            for word, tags in zip(example.source, example.tags or [], strict=True)
        )
        self._word_class = {word: upos for (word, upos), _ in reversed(tagged.most_common())}
        self._members: dict[str, dict[str, int]] = defaultdict(dict)
        for (word, upos), count in tagged.items():
            if upos in FUNCTION_CLASSES and count >= 10 and is_word(word) and word not in self._negations:
                self._members[upos][word] = count
        self._makers: dict[str, Callable[[Sequence[str], int, Random], Change | None]] = {
            "order": self._misplace,
            "split": self._split,
            "joined": self._join,
            "missing mark": self._drop_mark,
            "extra mark": self._add_comma,
            "missing word": self._drop_word,
            "extra word": self._add_word,
            "case": self._flip_case,
            "spelling": self._misspell,
            "form": self._misinflect,
            "agreement": self._disagree,
            "choice": self._confuse,
        }

    def spoil(self, words: Sequence[str], random: Random, strength: float = 1.0) -> list[str]:
        if random.random() < WITHOUT_ACCENTS * strength:
            share = random.choice((0.5, 1))
            words = [drop_accents(word) if random.random() < share else word for word in words]
            strength /= 2
        count = int(len(words) * random.gammavariate(2, MEAN_ERRORS_PER_WORD * strength / 2) + random.random())
        changes: list[Change] = []
        taken: set[int] = set()
        for kind in random.choices(list(self._rates), list(self._rates.values()), k=count):
            for index in random.sample(range(len(words)), len(words)):
                change = None if index in taken else self._makers[kind](words, index, random)
                if change and not (change.op is Op.JOIN and index + 1 in taken):
                    taken.update((index, index + 1) if change.op is Op.JOIN else (index,))
                    changes.append(change)
                    break
        return [placed.word for placed in apply_changes(words, changes, self._lexicon.in_usual_case)] or list(words)

    def agreeing_verbs(self, words: Sequence[str]) -> list[int]:
        """The indexes of verbs, other than the commonest, that show their subject by an ending."""
        lexicon = self._lexicon
        return [
            index
            for index, word in enumerate(words)
            if word in self._finite and self._finite[word].tense == "Pres"
            if word != lexicon.lemma(word) and lexicon.entry(word).zipf < 6
        ]

    def break_agreement(self, words: Sequence[str], random: Random) -> list[str]:
        change = self._disagree(words, random.choice(self.agreeing_verbs(words)), random)
        return [placed.word for placed in apply_changes(words, filter(None, [change]), self._lexicon.in_usual_case)]

    def _class_of(self, lower: str) -> str:
        return self._word_class.get(lower) or self._word_class.get(self._lexicon.lemma(lower), "")

    def _is_open(self, words: Sequence[str], index: int) -> bool:
        """Whether this is an ordinary word, and no name."""
        word = words[index]
        if not is_word(word) or self._word_class.get(word.lower()) == "PROPN":
            return False
        entry = self._lexicon.entry(word)
        if word[0].isupper():
            usual = self._lexicon.language.capitalises_nouns or entry.capital_share < 0.5
            return entry.known and usual
        return True

    def _as_learners_did(self, word: str, random: Random, known: bool) -> str | None:
        written = self._written_for.get(word.lower(), {})
        options = {wrong: n for wrong, n in written.items() if self._lexicon.entry(wrong).known == known}
        return _draw(options, random) if options else None

    def _error_rate(self, word: str, errors: int) -> float:
        return errors / (self._tables.vocabulary.get(word.lower(), [0])[0] + 20)

    def _misspell(self, words: Sequence[str], index: int, random: Random) -> Change | None:
        word = words[index]
        if not self._is_open(words, index) or random.random() > len(word) / 9:
            return None
        seen = self._as_learners_did(word, random, known=False) if random.random() < 0.2 else None
        return _replacement(words, index, seen or self._typist.misspell(word.lower(), random))

    def _misinflect(self, words: Sequence[str], index: int, random: Random) -> Change | None:
        lexicon, lower = self._lexicon, words[index].lower()
        if not self._is_open(words, index) or random.random() > INFLECTED_CLASSES.get(self._class_of(lower), 0.35):
            return None
        seen = self._written_for.get(lower, {})
        weights = {}
        for form in (*lexicon.forms(words[index], 14), *lexicon.twins(lower, 2)):
            if form != lower and lexicon.entry(form).known:
                habit = self._tables.endings.get(ending_change(form, lower) or "", 0) + 10 * seen.get(form, 0)
                weights[form] = (1 + habit) ** 0.5 * 2 ** (lexicon.entry(form).zipf - OSA.distance(form, lower))
        return _replacement(words, index, _draw(weights, random)) if weights else None

    def _disagree(self, words: Sequence[str], index: int, random: Random) -> Change | None:
        """A verb in another person or number but the same tense; most often only the number is wrong."""
        lower = words[index].lower()
        # Auxiliaries are so common that they would crowd out other verbs.
        if lower not in self._finite or (self._lexicon.entry(lower).zipf > 6 and random.random() < 0.6):
            return None
        own = self._finite[lower]
        others = {form: self._finite[form] for form in self._lexicon.forms(lower, 20) if form in self._finite}
        forms = [form for form, other in others.items() if other.tense == own.tense and other != own]
        forms += [form for form in forms if others[form].person == own.person] * 3
        if (own.tense, own.person) == ("Pres", "3"):
            forms.append(self._lexicon.lemma(lower))
        return _replacement(words, index, random.choice(forms)) if forms else None

    def _confuse(self, words: Sequence[str], index: int, random: Random) -> Change | None:
        word = words[index]
        errors = sum(self._written_for.get(word.lower(), {}).values())
        if word.lower() in self._negations:
            return None
        if random.random() < 4 * self._error_rate(word, errors):
            return _replacement(words, index, self._as_learners_did(word, random, known=True))
        upos = self._word_class.get(word.lower(), "")
        if upos in CONFUSED_CLASSES and random.random() < 0.3:
            return _replacement(words, index, _draw(self._members[upos], random))
        return None

    def _drop_word(self, words: Sequence[str], index: int, random: Random) -> Change | None:
        lower = words[index].lower()
        chance = 6 * self._error_rate(lower, self._tables.corrections.get(GAP, {}).get(lower, 0))
        chance += 0.2 * (self._word_class.get(lower) in ("ADP", "AUX", "SCONJ", "PART"))
        if is_word(lower) and lower not in self._negations and random.random() < chance:
            return Change(word_site(index), Op.DELETE)
        return None

    def _add_word(self, words: Sequence[str], index: int, random: Random) -> Change | None:
        if index == 0 or not is_word(words[index]):
            return None
        seen = self._extra_before.get(words[index].lower(), Counter())
        options = {word: count for word, count in seen.items() if is_word(word) and word not in self._negations}
        if options and random.random() < 0.3:
            return Change(gap_site(index), Op.INSERT, _draw(options, random))
        members = self._members.get(random.choice(FUNCTION_CLASSES[:3]))
        if members and random.random() < 0.1:
            extra = words[index - 1].lower() if random.random() < 0.1 else _draw(members, random)
            return Change(gap_site(index), Op.INSERT, extra)
        return None

    def _drop_mark(self, words: Sequence[str], index: int, random: Random) -> Change | None:
        last_stop = words[index] == "." and index == len(words) - 1
        if words[index] == "," or (last_stop and random.random() < 0.08):
            return Change(word_site(index), Op.DELETE)
        return None

    def _add_comma(self, words: Sequence[str], index: int, random: Random) -> Change | None:
        seen = "," in self._extra_before.get(words[index].lower(), ())
        if index and is_word(words[index - 1]) and is_word(words[index]) and random.random() < (0.8 if seen else 0.2):
            return Change(gap_site(index), Op.INSERT, ",")
        return None

    def _flip_case(self, words: Sequence[str], index: int, random: Random) -> Change | None:
        word = words[index]
        if not is_word(word) or word[1:] != word[1:].lower():
            return None
        if word[0].isupper() and random.random() < (0.3 if starts_sentence(words, index) else 1):
            return Change(word_site(index), Op.REPLACE, uncapitalised(word))
        if word[0].islower() and random.random() < 0.05:
            return Change(word_site(index), Op.REPLACE, capitalised(word))
        return None

    def _split(self, words: Sequence[str], index: int, random: Random) -> Change | None:
        word, entry = words[index], self._lexicon.entry
        if not is_word(word):
            return None
        cuts = [cut for cut in range(2, len(word) - 2) if entry(word[:cut]).known and entry(word[cut:]).known]
        cuts = [cut for cut in cuts if (cut > 2 and entry(word[cut:]).zipf > 2.5) or entry(word[:cut]).zipf > 6]
        if "-" in word:
            return Change(word_site(index), Op.REPLACE, word.replace("-", " ", 1))
        if not cuts:
            return None
        cut = max(cuts, key=lambda cut: min(cut, len(word) - cut))
        return Change(word_site(index), Op.REPLACE, f"{word[:cut]} {self._lexicon.in_usual_case(word[cut:])}")

    def _join(self, words: Sequence[str], index: int, random: Random) -> Change | None:
        pair = words[index : index + 2]
        if len(pair) == 2 and all(map(str.isalpha, pair)) and random.random() < (0.6 if len(pair[0]) < 4 else 0.1):
            return Change(word_site(index), Op.JOIN, pair[0] + pair[1].lower())
        return None

    def _misplace(self, words: Sequence[str], index: int, random: Random) -> Change | None:
        """Verbs, adverbs and pronouns stray within their clause; a verb most often to its start or its end."""
        upos = self._class_of(words[index].lower())
        if random.random() > {"AUX": 1, "VERB": 0.7, "ADV": 0.4, "PRON": 0.3, "PART": 0.3, "ADJ": 0.1}.get(upos, 0):
            return None
        start, end = index, index + 1
        while start and is_word(words[start - 1]) and index - start < 8:
            start -= 1
        while end < len(words) and is_word(words[end]) and end - index < 8:
            end += 1
        gaps = [index - 1, index + 2] * 2
        if upos in ("AUX", "VERB"):
            # Verb-second languages suffer the other way round too: a last verb comes right after its helper.
            helpers = [n + 1 for n in range(start, index) if self._class_of(words[n].lower()) in ("AUX", "PRON")]
            gaps += [index + 2, index + 3, start + 2, start + 3, end, *helpers[:2] * (3 if index + 1 == end else 0)]
        gaps = [gap for gap in gaps if max(start, 1) <= gap <= end and gap not in (index, index + 1)]
        return Change(word_site(index), Op.MOVE, destination=random.choice(gaps)) if gaps else None


def _replacement(words: Sequence[str], index: int, text: str | None) -> Change | None:
    if not text or text == words[index].lower():
        return None
    return Change(word_site(index), Op.REPLACE, cased_like(text, words[index]))


def _draw(weights: Mapping[str, float], random: Random) -> str:
    return random.choices(list(weights), list(weights.values()))[0]
