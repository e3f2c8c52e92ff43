from collections import Counter
from random import Random

from feedback.languages import LANGUAGES
from feedback.train.alignment import align
from feedback.train.examples import Example, Examples
from feedback.train.noise import ErrorMaker
from feedback.train.survey import Survey, kind_of

WORDS = "Ich weiß , dass die Kinder heute nicht mit dem Fahrrad zur Grundschule fahren .".split()  # noqa: SIM905
CLASSES = "PRON VERB PUNCT SCONJ DET NOUN ADV PART ADP DET NOUN ADP NOUN VERB PUNCT".split()  # noqa: SIM905
KINDS = [
    "order",
    "split",
    "joined",
    "missing mark",
    "extra mark",
    "missing word",
    "extra word",
    "case",
    "spelling",
    "form",
]


def test_every_kind_of_error_is_made_and_no_negation_is_dropped(reviewer):
    lexicon = reviewer.builtin.model(LANGUAGES["de"]).lexicon
    treebank = [Example(WORDS, WORDS, tags=[{"UPOS": name} for name in CLASSES])] * 10
    for kind in KINDS:
        maker = ErrorMaker(lexicon, Examples(treebank=treebank), Survey([], lexicon), {kind: 1})
        spoilt = [maker.spoil(WORDS, Random(seed)) for seed in range(40)]
        made = Counter(kind_of(words, change, lexicon) for words in spoilt for change in align(words, WORDS).changes)
        assert made.most_common(1)[0][0] == kind
        assert kind != "missing word" or all("nicht" in words for words in spoilt)
        assert spoilt[7] == maker.spoil(WORDS, Random(7))
