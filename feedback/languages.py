"""What Greenpen knows about each language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from feedback.errors import GreenpenError


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    negations: str = ""
    """Words that no edit may add or drop, separated by spaces."""
    negating_prefixes: tuple[str, ...] = ()
    sounds_alike: str = ""
    """Spellings that writers confuse, as `from>to`, applied after accents are dropped."""
    elides: bool = False
    """An apostrophe ends a word, as in "l'anno"."""
    capitalises_nouns: bool = False
    adjectives_follow: bool = False
    verb_second: bool = False
    verb_last: bool = False
    """In a subordinate clause."""
    name_endings: tuple[str, ...] | None = None
    """All that a name can gain; None where names are declined."""
    has_dictionary: bool = True
    """Whether simplemma lists its forms."""
    region: str | None = None

    @property
    def has_correction(self) -> bool:
        return self.code in LANGUAGES

    @property
    def joins_compounds(self) -> bool:
        """Whether new words are freely made of two others, so that no dictionary has them all."""
        return self.code in ("de", "et", "is", "sv")

    def joined(self, words: Iterable[str]) -> str:
        return ("" if self.code == "ja" else " ").join(words)

    @property
    def tag(self) -> str:
        return f"{self.code}-{self.region}" if self.region else self.code


LANGUAGES = {
    language.code: language
    for language in (
        Language("cs", "Czech", "ne není nejsou nikdy nic nikdo ani", ("ne",), "y>i mne>me je>e"),
        Language(
            "de",
            "German",
            "nicht nichts nie niemals niemand niemanden niemandem kein keine keinen keinem keiner keines keins",
            ("un",),
            "ß>s ae>a oe>o ue>u ie>i ck>k tz>z",
            capitalises_nouns=True,
            verb_second=True,
            verb_last=True,
            name_endings=("s",),
        ),
        Language("el", "Greek", "δεν δε μην μη όχι ποτέ ούτε", (), "ει>ι οι>ι αι>ε η>ι υ>ι ω>ο ς>σ", elides=True),
        Language(
            "en",
            "English",
            "not no never nothing nobody none neither nor cannot",
            ("un", "im", "in", "dis"),
            name_endings=("'s", "s"),
        ),
        Language(
            "es",
            "Spanish",
            "no nunca jamás nada nadie ni tampoco",
            ("des", "im", "in"),
            "v>b z>c h>",
            adjectives_follow=True,
            name_endings=(),
        ),
        Language("et", "Estonian", "ei ega mitte pole polnud poleks ära ärge", ("eba",), "g>k b>p d>t"),
        Language(
            "is", "Icelandic", "ekki aldrei ekkert enginn engin hvorki", ("ó",), "y>i ð>d æ>ae þ>th", verb_second=True
        ),
        Language(
            "it",
            "Italian",
            "non mai niente nulla nessuno",
            ("im", "in"),
            "h> q>c",
            elides=True,
            adjectives_follow=True,
            name_endings=(),
        ),
        Language("lv", "Latvian", "ne nav nekad nekas neviens", ("ne",)),
        Language("ru", "Russian", "не нет ни никогда", ("не",), "ь> ъ> о>а е>и ы>и"),
        Language("sl", "Slovene", "ne ni nisem nisi nismo niste niso nisva nista nikoli nič", ("ne",), "lj>l nj>n"),
        Language(
            "sv",
            "Swedish",
            "inte ej icke aldrig ingen inget inga ingenting",
            ("o",),
            "ck>k",
            verb_second=True,
            name_endings=("s",),
        ),
        Language("uk", "Ukrainian", "не ні немає нема ніколи", ("не",), "ь> и>і е>і ґ>г"),
    )
}

# These have hard words and substitutes, but no correction.
VOCABULARY_LANGUAGES = {
    language.code: language
    for language in (
        Language("ca", "Catalan", "no mai", ("des", "im", "in"), elides=True),
        Language("fil", "Filipino"),
        Language("fr", "French", "ne pas non jamais", ("dé", "dés", "im", "in"), elides=True),
        Language("ja", "Japanese", has_dictionary=False),
        Language("pt", "Portuguese", "não nunca", ("des", "im", "in")),
        Language("si", "Sinhala", has_dictionary=False),
    )
}

ALL_LANGUAGES = LANGUAGES | VOCABULARY_LANGUAGES


def find_language(tag: str, among: Mapping[str, Language] = LANGUAGES) -> Language:
    """The language for a code such as `de`, or a tag such as `de-CH`."""
    code, _, region = tag.strip().replace("_", "-").partition("-")
    language = among.get(code.lower())
    if language is None:
        raise GreenpenError(f"Greenpen cannot correct the language {tag[:20]!r}: choose one of {', '.join(among)}.")
    return replace(language, region=region.upper() or None)
