"""Measures the tagger, the error types and the judging of tries, on dev text.

python benchmarks/teaching.py DATA_FOLDER [tags|types|tries ...]; `types` needs spaCy's en_core_web_sm.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import fmean

from feedback import Edit, Reviewer
from feedback.edits import Span
from feedback.evaluate.corpora import DataFolder, TaggedSentence
from feedback.evaluate.detokenize import overlapping_words
from feedback.evaluate.formats import Row
from feedback.evaluate.suite import CORRECTION_SETS, Suite
from feedback.explain.diagnosis import Diagnoser
from feedback.explain.tagging import BuiltinTagger
from feedback.languages import LANGUAGES, Language
from feedback.practice.attempts import judge_attempt
from feedback.text.splicing import Splice, splice
from feedback.text.tokens import cased_like, tokenize, words_of

TAGGED_SENTENCES, TYPED_ROWS, TRIED_ROWS = 120, 500, 200
TRIED_LANGUAGES = ("en", "de", "uk")


def tags(reviewer: Reviewer, data: DataFolder) -> None:
    def accuracy(language: Language) -> float:
        tagger = BuiltinTagger(reviewer.builtin.model(language))

        def hits(sentence: TaggedSentence) -> list[bool]:
            words, owners = overlapping_words(sentence.tokens, language)
            pairs = zip(tagger.tag(words), owners, strict=True)
            return [word.word_class == sentence.tags[own[0]]["UPOS"] for word, own in pairs]

        sample = Random(0).sample(data.treebank(language.code, "dev"), TAGGED_SENTENCES)
        return 100 * fmean(hit for own in reviewer.builtin.pool.map(hits, sample) for hit in own)

    scores = {code: accuracy(language) for code, language in LANGUAGES.items()}
    print(f"UPOS: mean {fmean(scores.values()):.1f};", *(f"{code} {score:.1f}" for code, score in scores.items()))


def types(reviewer: Reviewer, data: DataFolder, corpus: str = "en-wi") -> Counter[tuple[str, str]]:
    """On the annotators' edits, as ERRANT itself cuts them."""
    import errant

    annotator, diagnoser = errant.load("en"), Diagnoser(reviewer.builtin, reviewer.tagger)
    rows = [row for row in data.rows(corpus, "dev") if row.references[0].strip() not in ("", row.source)]
    parsed = [
        tuple(map(annotator.parse, (row.source, row.references[0]), (True, True)))
        for row in Random(0).sample(rows, TYPED_ROWS)
    ]

    def typed(pair: tuple) -> list[tuple[str, str]]:
        edits = [edit for edit in annotator.annotate(*pair) if edit.type != "UNK"]
        spans = [Span(edit.o_start, edit.o_end, edit.c_start, edit.c_end) for edit in edits]
        ours = diagnoser.diagnose(*([token.text for token in doc] for doc in pair), spans, LANGUAGES["en"])
        return [(edit.type, label.type) for edit, (label, _) in zip(edits, ours, strict=True)]

    pairs = Counter(pair for own in reviewer.builtin.pool.map(typed, parsed) for pair in own)
    agreed = sum(count for (theirs, ours), count in pairs.items() if theirs == ours)
    print(f"Types: {100 * agreed / pairs.total():.1f}% of {pairs.total()} edits in {corpus} agree with ERRANT's")
    return pairs


def tries(reviewer: Reviewer, data: DataFolder) -> None:
    """Wherever Greenpen and an annotator both changed a spot: the annotator's fix, and two generated wrong ones."""
    for code in TRIED_LANGUAGES:
        language, rows = LANGUAGES[code], Suite(data, TRIED_ROWS).rows(CORRECTION_SETS[code])

        def judged(row: Row, language: Language = language) -> list[tuple[str, str]]:
            edits = reviewer.review(row.source, language.code, flags=False, level=None).edits
            return [
                (
                    kind,
                    judge_attempt(
                        reviewer, row.source, Splice(edit.start, edit.end, edit.replacement), attempt, language
                    ),
                )
                for edit in edits
                for kind, attempt in _attempts(reviewer, row, edit, language)
            ]

        with ThreadPoolExecutor(16) as threads:
            outcomes = Counter(pair for own in threads.map(judged, rows) for pair in own)
        for kind in ("annotator's, same as ours", "annotator's, other than ours", "wrong"):
            counts = {outcome: outcomes[kind, outcome] for outcome in ("fixed", "unsure", "not_yet")}
            print(f"Tries, {code}, {kind}: {counts}")


def _attempts(reviewer: Reviewer, row: Row, edit: Edit, language: Language) -> Iterator[tuple[str, Splice]]:
    model, tokens = reviewer.builtin.model(language), tokenize(row.source, language)
    words, fixes = tuple(token.view for token in tokens), []
    for target in filter(None, (tuple(words_of(reference, language)) for reference in row.references)):
        for span in model.spans(words, target) if len(target) < 200 else ():
            fix = splice(row.source, tokens, span.start, span.end, target[span.new_start : span.new_end], language)
            if (fix.start < edit.end and edit.start < fix.end) or (fix.start, fix.end) == (edit.start, edit.end):
                fixes.append(fix)
    if not fixes:
        return
    same = fixes[0] == (edit.start, edit.end, edit.replacement)
    yield f"annotator's, {'same as' if same else 'other than'} ours", fixes[0]
    # What a learner might try: another form, a look-alike, or what others have put in this word's place.
    right, old = edit.replacement.strip(), edit.original.strip()
    if right.isalpha():
        lexicon = model.lexicon
        near = [
            *lexicon.forms(right, 5),
            *lexicon.look_alikes(old or right, 3),
            *list(lexicon.tables.corrections.get(old.lower(), ()))[:5],
        ]
        taken = {text.strip().lower() for text in (right, old, "", *(fix.replacement for fix in fixes))}
        wrong = [word for word in dict.fromkeys(near) if word.lower() not in taken]
        for word in Random(row.source).sample(wrong, min(len(wrong), 2)):
            yield "wrong", Splice(edit.start, edit.end, edit.replacement.replace(right, cased_like(word, right)))


if __name__ == "__main__":
    for name in sys.argv[2:] or ("tags", "types", "tries"):
        {"tags": tags, "types": types, "tries": tries}[name](Reviewer("builtin"), DataFolder(Path(sys.argv[1])))
