from feedback.correct.builtin.changes import Change, Op
from feedback.correct.builtin.draft import Draft
from feedback.correct.builtin.rounds import replay
from feedback.encoder.pieces import gap_site, word_site

WORDS = ["Dog", "like", "teh", "bone"]


def steps_of(*changes):
    draft, steps = Draft.of(WORDS), []
    for number, change in enumerate(changes):
        steps.append(draft.step(change, number))
        draft = draft.after(steps[-1:], str.lower)
    return steps


def replayed(steps):
    return " ".join(replay(WORDS, steps, str.lower).words)


def test_a_later_step_finds_its_word_without_the_earlier_one():
    steps = steps_of(Change(gap_site(0), Op.INSERT, "The"), Change(word_site(2), Op.REPLACE, "likes"))
    assert replayed(steps) == "The dog likes teh bone"
    assert replayed(steps[1:]) == "Dog likes teh bone"


def test_a_step_that_builds_on_a_dropped_one_is_dropped_too():
    steps = steps_of(Change(word_site(2), Op.REPLACE, "the"), Change(word_site(2), Op.REPLACE, "a"))
    assert replayed(steps) == "Dog like a bone"
    assert replayed(steps[1:]) == "Dog like teh bone"


def test_the_capital_stays_at_the_start_when_the_first_word_moves():
    assert replayed(steps_of(Change(word_site(0), Op.MOVE, destination=2))) == "Like dog teh bone"
