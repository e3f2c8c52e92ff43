"""The teacher's decisions, and what follows from them: which marks count, and which a pupil sees."""

from feedback.classroom.work import COMMENT, DOUBT, ClassWork, Decision, Essay, Mark
from feedback.errors import GreenpenError
from feedback.explain.catalogue import translator
from feedback.explain.reasons import Reason
from feedback.explain.topics import ABOUT_THE_WORD, TOPICS
from feedback.explain.wording import explain


def decision_on(work: ClassWork, essay: Essay, mark: Mark) -> Decision:
    """Her decision on the mark itself goes before one for the whole class."""
    if mark.decision != "open":
        return mark.decision
    original = essay.text[mark.start : mark.end]
    is_known = original.casefold() in map(str.casefold, work.known_words) and mark.topic in (*ABOUT_THE_WORD, DOUBT)
    if is_known or class_edit(essay, mark) in work.rejected_edits:
        return "rejected"
    return "accepted" if mark.topic in work.approved_topics else "open"


def class_edit(essay: Essay, mark: Mark) -> tuple[str, str]:
    """What makes an edit the same in another essay. Something missing is told by the word after it."""
    original, replacement = essay.text[mark.start : mark.end], mark.replacement or ""
    following = "" if original else "".join(essay.text[mark.end :].split(maxsplit=1)[:1])
    return (original + following).strip(), " ".join(filter(None, (replacement.strip(), following)))


def standing(work: ClassWork, essay: Essay) -> list[Mark]:
    """All that she has not rejected. A doubt stands only if she has accepted it or written on it."""
    decided = ((mark, decision_on(work, essay, mark)) for mark in essay.marks if essay.is_marked)
    return [
        mark
        for mark, decision in decided
        if decision == "accepted" or (decision == "open" and (mark.topic != DOUBT or mark.comment))
    ]


def corrections(work: ClassWork, essay: Essay) -> list[Mark]:
    return [mark for mark in standing(work, essay) if mark.replacement is not None]


def shown(work: ClassWork, essay: Essay) -> list[Mark]:
    """Her own marks always; then, of the kinds in focus and up to the cap, the accepted and the surest."""
    settings, marks = work.settings, standing(work, essay)
    own = [mark for mark in marks if mark.by_teacher or mark.comment]
    others = [mark for mark in marks if mark not in own and (not settings.focus or mark.topic in settings.focus)]
    others.sort(key=lambda mark: (decision_on(work, essay, mark) != "accepted", -mark.confidence))
    room = max(settings.cap - len(own), 0) if settings.cap else None
    return sorted([*own, *others[:room]], key=lambda mark: (mark.start, mark.end))


def add_mark(work: ClassWork, essay: Essay, mark: Mark) -> None:
    """A correction of hers rejects the corrections that it overlaps. A comment alone leaves them."""
    original = essay.text[mark.start : mark.end]
    if mark.replacement in (None, original):
        mark.replacement, mark.topic = None, COMMENT
        if not mark.comment.strip():
            raise GreenpenError("Change the words or write a comment first.")
    elif "\n" in original + (mark.replacement or ""):
        raise GreenpenError("A correction must stay within one paragraph: select less.")
    else:
        mark.topic = mark.topic if mark.topic in TOPICS else "word_choice"
        translate = translator(work.settings.explain_in)
        mark.explanation = explain("word_choice", Reason(), original, mark.replacement or "", translate)
    mark.by_teacher, mark.decision = True, "accepted"
    others = [other for other in essay.marks if other.key != mark.key]
    essay.marks = sorted([*others, mark], key=lambda other: (other.start, other.end))
    decide(essay, mark, "accepted")


def decide(essay: Essay, mark: Mark, decision: Decision) -> None:
    """Of two corrections of the same words, only one can stand."""
    mark.decision = decision
    for other in essay.marks if decision != "rejected" and mark.topic != COMMENT else ():
        if other is not mark and other.topic != COMMENT and other.overlaps(mark):
            other.decision = "rejected"
