import json
import shutil

import pytest
from safetensors.numpy import load_file

from feedback.encoder.files import ADAPTER_FILE, HEADS_FILE, ModelFiles
from feedback.train import loop


@pytest.fixture(autouse=True)
def own_cache(train_tiny, monkeypatch):
    monkeypatch.setenv("GREENPEN_CACHE", str(train_tiny.cache))


def test_a_model_of_another_size_learns_and_loads(greenpen, tiny_model):
    done = greenpen(
        "correct", "--model", tiny_model, "--lang", "en", "--lines", given="He want a pen.\nHe sees a car.\n"
    )
    assert done.out == "He wants a pen.\nHe sees a car.\n"
    assert json.loads((tiny_model / "calibration.json").read_text())["adapter"] == ModelFiles(tiny_model).adapter_hash


def test_an_untrained_language_is_named(greenpen, tiny_model):
    assert "was not trained on German" in greenpen("correct", "--model", tiny_model, "--lang", "de", given="Hallo").err


def test_an_interrupted_run_resumes_to_the_same_weights(tiny_base, tiny_data, tmp_path, monkeypatch):
    def trainer(name):
        return loop.Trainer(loop.Run(tiny_data, tmp_path / name, steps=6, base=str(tiny_base), device="cpu"))

    monkeypatch.setattr(loop, "CHECKPOINT_STEPS", 3)
    trainer("whole").train()
    stopped = trainer("resumed")
    save = stopped._save

    def save_and_stop():
        save()
        raise KeyboardInterrupt

    stopped._save = save_and_stop
    with pytest.raises(KeyboardInterrupt):
        stopped.train()
    assert ModelFiles(tmp_path / "resumed").words < ModelFiles(tmp_path / "whole").words
    trainer("resumed").train()
    for file in (ADAPTER_FILE, HEADS_FILE):
        assert (tmp_path / "resumed" / file).read_bytes() == (tmp_path / "whole" / file).read_bytes()


def test_a_shipped_model_is_not_overwritten(greenpen, tiny_data, tmp_path):
    (tmp_path / ADAPTER_FILE).write_text("weights")
    assert "already holds a model" in greenpen("train", "--data", tiny_data, "--out", tmp_path).err


def test_continues_from_the_shipped_files_alone(train_tiny, tiny_model, tmp_path):
    shipped = shutil.copytree(tiny_model, tmp_path / "shipped", ignore=shutil.ignore_patterns(loop.CHECKPOINT_FILE))
    continued = train_tiny(tmp_path / "continued", "--from", shipped, "--steps", 2, "--seed", 1)
    assert ModelFiles(continued).words == ModelFiles(shipped).words + 1200
    before, after = load_file(shipped / ADAPTER_FILE), load_file(continued / ADAPTER_FILE)
    learned = [name for name in before if name.endswith((".up", ".down"))]
    assert 0 < max(abs(after[name] - before[name]).max() for name in learned) < 0.01
