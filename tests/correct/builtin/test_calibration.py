import pytest

from feedback.correct.builtin.calibration import Trust
from feedback.correct.builtin.changes import Change, Op
from feedback.correct.builtin.draft import Draft
from feedback.correct.builtin.evidence import Evidence, logit
from feedback.correct.builtin.rounds import Proposal

TRUST = Trust(minimal=0.5, margin=0.2, fluency=0.3)


def trusted(chances, style):
    draft, nothing = Draft.of("abcde"), Evidence(*[0] * len(Evidence._fields))
    proposals = [
        Proposal(draft.step(Change(2 * index + 1, Op.DELETE), 0), nothing._replace(probability=logit(chance)))
        for index, chance in enumerate(chances)
    ]
    return [round(confidence, 2) for confidence in TRUST.trusted(proposals, style).values()]


@pytest.mark.parametrize(
    ("chances", "style", "kept"),
    [
        ([0.6], "minimal", []),
        ([0.75], "minimal", [0.75]),
        ([0.6, 0.9, 0.4], "minimal", [0.6, 0.9]),
        ([0.62, 0.62], "minimal", [0.62, 0.62]),
        ([0.35, 0.25], "fluency", [0.35]),
    ],
)
def test_a_doubtful_step_is_taken_only_in_a_sentence_that_surely_has_errors(chances, style, kept):
    assert trusted(chances, style) == kept
