"""The `llm` engine and its fine-tuning, with a real small model."""

import json
import re

import pytest
import torch

from feedback import Reviewer
from feedback.chat import hub
from feedback.chat.decoding import Decoder
from feedback.chat.loading import load
from feedback.chat.local import LocalModel
from feedback.correct.prompted.prompts import correction_prompt
from feedback.languages import LANGUAGES
from feedback.train.llm.lessons import sentence_pairs

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
ENGLISH = LANGUAGES["en"]
CORRECT = [
    "We went to the cinema on Saturday.",
    "What time does the library open?",
    "She has lived in Oslo since 2019.",
    "Please write a short poem about the sea.",
    "I did not enjoy the film, but my sister did.",
]


def test_prompt_lookup_and_the_kept_opening_do_not_change_the_output():
    model, tokenizer = load(SMALL, "none")
    decoder = Decoder(model.float(), tokenizer)
    for text, style in (("She go to school by bus.", "minimal"), ("He don't like teh rain.", "fluency")) * 2:
        prompt = correction_prompt(text, ENGLISH, style, "It was Monday.")
        assert decoder.decode(prompt) == decoder.decode(prompt, plain=True)


def test_even_a_tiny_model_leaves_correct_sentences_alone_and_loses_no_correction(reviewer_with):
    reviewer = reviewer_with("llm", SMALL)
    assert [review.corrected for review in reviewer.review_each(CORRECT, "en")] == CORRECT
    assert reviewer.review("My brother have tea.", "en").corrected == "My brother has tea."


@pytest.mark.parametrize(("quantize", "layer"), [("4bit", "Linear4bit"), ("8bit", "Linear8bitLt")])
def test_loads_and_runs_through_bitsandbytes(quantize, layer):
    model, tokenizer = load(SMALL, quantize)
    assert type(model.model.layers[0].mlp.up_proj).__name__ == layer
    assert model.config.quantization_config.bnb_4bit_quant_type == "nf4" or quantize == "8bit"
    with torch.inference_mode():
        logits = model(torch.tensor([tokenizer.encode("one, two, three,")])).logits
    assert tokenizer.decode(logits[0, -1].argmax()) == " four"


def test_running_out_of_memory_is_named_and_the_built_in_engine_answers(reviewer_with, monkeypatch):
    def exhausted(*_):
        raise torch.OutOfMemoryError("CUDA out of memory.")

    monkeypatch.setattr("feedback.chat.local.load", exhausted)
    review = reviewer_with("llm", SMALL).review("My brother have tea.", "en")
    assert (review.corrected, review.engine) == ("My brother has tea.", "builtin")
    assert "ran out of memory" in review.notices[0]


def test_a_folder_without_a_model_is_named(reviewer_with, tmp_path):
    assert "could not be loaded" in reviewer_with("llm", tmp_path).review("My brother have tea.", "en").notices[0]


def test_auto_takes_the_language_model_only_with_a_gpu_and_a_whole_download(monkeypatch):
    hub.fetch(SMALL)
    for name, gpu, engine in ((SMALL, True, "llm"), (SMALL, False, "builtin"), ("nobody/nothing", True, "builtin")):
        monkeypatch.setattr(hub, "DEFAULT_MODEL", name)
        monkeypatch.setattr(hub, "has_gpu", lambda gpu=gpu: gpu)
        assert Reviewer().engine_name == engine


def test_an_essay_is_cut_into_the_sentences_that_the_engine_sends():
    pairs = list(
        sentence_pairs("I has a dog. He like run\n\nBye", "I have a dog. He likes to run.\n\nBye", ENGLISH, "minimal")
    )
    assert [(prompt.expected, answer) for prompt, answer in pairs] == [
        ("I has a dog.", "I have a dog."),
        ("He like run", "He likes to run."),
        ("Bye", "Bye"),
    ]


def test_a_short_qlora_run_lowers_the_held_out_loss_and_loads_in_the_engine(greenpen, tmp_path):
    things = ["tea", "dogs", "music", "rain", "maths", "trains", "soup", "films", "snow", "books"]
    for name, verb in (("orig", "like"), ("ref", "likes")):
        essays = (f"### essay_id = {thing}\nShe {verb} {thing}.\n\n" for thing in things)
        (tmp_path / f"{name}.md").write_text("".join(essays))
    options = ("--model", SMALL, "--quantize", "4bit", "--steps", 3, "--batch-size", 1, "--learning-rate", 1e-3)
    out = tmp_path / "adapter"
    done = greenpen("train", "llm", tmp_path / "orig.md", "--reference", tmp_path / "ref.md", "--out", out, *options)
    before, after = map(float, re.findall(r"\d+\.\d+", done.out))
    assert after < before
    assert json.loads((out / "adapter_config.json").read_text())["base_model_name_or_path"] == SMALL
    tuned = LocalModel(adapter=out)
    assert tuned.reply(correction_prompt("She like cake.", ENGLISH, "minimal")).text == "She likes cake."
