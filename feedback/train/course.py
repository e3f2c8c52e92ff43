"""Gathers what a run learns from: examples, tables, lexicons and the mix of languages."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from feedback.encoder.files import tables_path
from feedback.encoder.pieces import Pieces
from feedback.evaluate.corpora import DataFolder
from feedback.languages import ALL_LANGUAGES, LANGUAGES
from feedback.lexicon.lookup import Lexicon
from feedback.lexicon.tables import Tables
from feedback.train.counting import count_tables
from feedback.train.examples import read_examples
from feedback.train.noise import ErrorMaker
from feedback.train.sampling import BATCH_WORDS, VOCABULARY_SHARE, Sampler, Source, agreement_drill, language_sources
from feedback.train.survey import Survey, mixed_rates

EMPHASIS = {"en": 3.0, "de": 2.2, "cs": 1.8, "et": 1.6, "es": 1.2, "is": 0.9, "uk": 0.65, "el": 0.6, "it": 0.7}
"""Factors on the square-root rule, for languages whose errors are more, or less, varied than their size suggests."""
AGREEMENT_DRILLS: Mapping[str, float] = {"en": 0.06}
"""Extra shares for languages in which few verbs show agreement, so that ordinary text teaches it too rarely."""


@dataclass(frozen=True)
class Course:
    sampler: Sampler
    tables: dict[str, Tables]
    lexicons: dict[str, Lexicon]


def prepare_course(data: DataFolder, out: Path, start: Path | None, pieces: Pieces, seed: int) -> Course:
    """Tables that `out` already has, or that `start` has, are kept: trained weights rely on their counts."""
    examples, tables, lexicons, surveys = {}, {}, {}, {}
    for code, language in tqdm(ALL_LANGUAGES.items(), desc="Reading corpora", unit="language"):
        found = read_examples(data, language)
        if not found.treebank and not found.corrected:
            continue
        examples[code], path = found, tables_path(out, code)
        if start and not path.exists() and tables_path(start, code).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(tables_path(start, code), path)
        if not path.exists():
            count_tables(found, data.frequencies(code), pieces).save(path)
        if code in LANGUAGES:
            lexicons[code] = Lexicon(language, out)
            surveys[code] = Survey(found.corrected, lexicons[code])
        tables[code] = lexicons[code].tables if code in lexicons else Tables.load(path)

    everywhere = [survey.kinds for survey in surveys.values()]
    makers = {
        code: ErrorMaker(lexicon, examples[code], surveys[code], mixed_rates(surveys[code].kinds, everywhere))
        for code, lexicon in lexicons.items()
    }
    sources = [source for code in lexicons for source in language_sources(code, examples[code])]
    for source in sources:
        source.share *= EMPHASIS.get(source.language, 1)
    for code in makers.keys() & AGREEMENT_DRILLS:
        share = AGREEMENT_DRILLS[code] * sum(source.share for source in sources if source.language == code)
        drill = agreement_drill(code, examples[code], makers[code], share)
        sources += [drill] if drill.words >= BATCH_WORDS else []
    kept = [Source(code, found.treebank) for code, found in examples.items() if code not in lexicons]
    kept = [source for source in kept if source.words >= BATCH_WORDS]
    total = sum(source.share for source in sources)
    for source in kept:
        source.share = total * VOCABULARY_SHARE * source.words**0.5 / sum(other.words**0.5 for other in kept)
    return Course(Sampler(sources + kept, makers, lexicons, seed), tables, lexicons)
