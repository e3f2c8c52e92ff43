"""The Universal Dependencies tags that the tagging head predicts."""

from itertools import accumulate

NONE = "_"
TAGS = {
    name: (NONE, *values.split())
    for name, values in {
        "UPOS": "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X",
        "Case": "Nom Acc Dat Gen Ins Loc Voc Par Ill Ine Ela All Ade Abl Tra Ter Ess Abe Com Add",
        "Number": "Sing Plur Dual",
        "Gender": "Masc Fem Neut Com",
        "Person": "1 2 3",
        "Tense": "Pres Past Fut Imp",
        "Mood": "Ind Sub Cnd Imp",
        "VerbForm": "Fin Inf Part Ger Sup Conv",
        "Definite": "Def Ind",
        "Degree": "Pos Cmp Sup",
    }.items()
}
_ENDS = list(accumulate(map(len, TAGS.values())))
TAG_COLUMNS = {name: slice(end - len(values), end) for (name, values), end in zip(TAGS.items(), _ENDS, strict=True)}
TAG_WIDTH = _ENDS[-1]
