from feedback.evaluate.scribendi import Scribendi

# The verdicts are those of gec-metrics 0.1.1 with the same model.
PAIRS = [
    ("She go to school every days .", "She goes to school every day .", 1),
    ("She goes to school every day .", "She go to school every days .", -1),
    ("This is fine .", "This is fine .", 0),
    ("Me and him has went to them shop yesterday .", "Thank you very much .", -1),
    ("Yesterday to the park I with my dog went .", "I went to the park with my dog yesterday .", 1),
]


def test_agrees_with_gec_metrics():
    sources, outputs, verdicts = zip(*PAIRS, strict=True)
    assert Scribendi("HuggingFaceTB/SmolLM2-135M-Instruct").verdicts(sources, outputs) == list(verdicts)
