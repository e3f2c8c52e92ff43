"""The kinds of error that learners see: each with a plain name, and a hint that does not give the answer away."""

from typing import NamedTuple

from feedback.explain.catalogue import N_


class Topic(NamedTuple):
    name: str
    hint: str


TOPICS = {
    "spelling": Topic(N_("Spelling"), N_("Check how this word is spelt.")),
    "diacritics": Topic(N_("Accents"), N_("Look at the marks on the letters.")),
    "capitals": Topic(N_("Capital letters"), N_("Capital letter or small letter?")),
    "compounds": Topic(N_("One word or two"), N_("Together, apart, or with a hyphen?")),
    "apostrophe": Topic(N_("Apostrophe"), N_("Is an apostrophe needed, and where?")),
    "comma": Topic(N_("Comma"), N_("Does a comma belong here?")),
    "punctuation": Topic(N_("Punctuation"), N_("Check the punctuation here.")),
    "word_order": Topic(N_("Word order"), N_("Try these words in another order.")),
    "case": Topic(N_("Case"), N_("Which case does the sentence need here?")),
    "gender": Topic(N_("Gender"), N_("What is the gender of the word that this one belongs to?")),
    "number": Topic(N_("Singular or plural"), N_("One, or more than one?")),
    "agreement": Topic(N_("Subject and verb"), N_("Find the subject. Does the verb match it?")),
    "tense": Topic(N_("Tense"), N_("When does this happen?")),
    "verb_form": Topic(N_("Verb form"), N_("Which form of the verb fits here?")),
    "word_form": Topic(N_("Word form"), N_("Try another form of this word.")),
    "article": Topic(N_("Article"), N_("Is an article needed here, and which one?")),
    "preposition": Topic(N_("Preposition"), N_("Is a preposition needed here, and which one?")),
    "pronoun": Topic(N_("Pronoun"), N_("Is a pronoun needed here, and which one?")),
    "conjunction": Topic(N_("Linking word"), N_("How are the parts of the sentence joined?")),
    "missing_word": Topic(N_("Missing word"), N_("A word is missing here.")),
    "extra_word": Topic(N_("Extra word"), N_("Is every word needed here?")),
    "word_choice": Topic(N_("Choice of word"), N_("Another word fits better here.")),
    "style": Topic(N_("Style"), N_("This can be said more naturally.")),
}
DOUBT = Topic(N_("Look again"), N_("Something may be wrong or missing here, but Greenpen is not sure how to mend it."))
NOT_CHECKED = N_("Not checked")
ABOUT_THE_WORD = ("spelling", "diacritics", "compounds", "word_choice", "style")
"""The topics that a word list silences for its words."""
