import shutil
import socket

import numpy as np
import pytest
import torch
from transformers import XLMRobertaModel

from feedback import GreenpenError, Reviewer
from feedback.encoder.files import ADAPTER_FILE, HEADS_FILE, ModelFiles
from feedback.encoder.runtime import Encoder
from feedback.paths import packaged
from feedback.train.network import Network

SEQUENCES = [[0, 581, 10269, 2], [0, 4687, 738, 47, 10696, 5, 2]]


@pytest.fixture
def no_hub(tmp_path):
    """The environment of a machine that has downloaded nothing and reaches no hub."""
    with socket.socket() as unlistened:
        unlistened.bind(("127.0.0.1", 0))
        yield {"HF_ENDPOINT": f"http://127.0.0.1:{unlistened.getsockname()[1]}", "HF_HOME": tmp_path / "hub"}


def test_no_network_on_the_first_run_is_one_sentence(greenpen, no_hub, tmp_path):
    done = greenpen("correct", given="She go.", GREENPEN_CACHE=tmp_path, **no_hub)
    assert (done.returncode, done.out) == (1, "")
    assert done.err.splitlines()[-1].startswith("Error: Could not download FacebookAI/xlm-roberta-base")
    assert len(done.err.splitlines()) <= 2


def test_once_prepared_it_needs_no_hub(greenpen, reviewer, no_hub):
    reviewer.review("Ready.", "en")
    assert greenpen("correct", given="My brother have tea.", **no_hub).out == "My brother has tea."


def test_a_folder_stands_in_for_the_hub_and_a_damaged_cache_repairs_itself(
    greenpen, tiny_model, tiny_base, no_hub, tmp_path
):
    moved = shutil.copytree(tiny_base, tmp_path / "usb")

    def correct():
        environment = {"GREENPEN_CACHE": tmp_path / "cache", "GREENPEN_BASE_MODEL": moved, **no_hub}
        return greenpen("correct", "--lang", "en", "--model", tiny_model, given="She like the dog.", **environment)

    assert correct().out == "She likes the dog."
    next((tmp_path / "cache").glob("encoder-*/model.bin")).write_bytes(b"cut short")
    assert correct().out == "She likes the dog."
    shutil.rmtree(tmp_path / "cache")
    (moved / "model.safetensors").write_bytes(b"cut short")
    assert f"The files in {moved} are damaged" in correct().err
    (moved / "model.safetensors").unlink()
    assert "lacks model.safetensors" in correct().err


def test_heads_refuse_another_adapter(tiny_model, tmp_path):
    shutil.copy(tiny_model / ADAPTER_FILE, tmp_path)
    shutil.copy(packaged("models") / HEADS_FILE, tmp_path)
    with pytest.raises(GreenpenError, match="made for another adapter"):
        Reviewer(model=tmp_path).review("Hello.", "en")


def test_the_trained_encoder_is_transformers_own(tiny_base):
    reference = XLMRobertaModel.from_pretrained(tiny_base, add_pooling_layer=False).eval()
    with torch.no_grad():
        expected = torch.cat([reference(torch.tensor([ids])).last_hidden_state[0] for ids in SEQUENCES])
        assert torch.allclose(Network(tiny_base, torch.device("cpu")).encode(SEQUENCES), expected, atol=0.05)


def test_the_int8_encoder_is_the_trained_one(tiny_base, tiny_model, train_tiny, monkeypatch):
    from safetensors.torch import load_file

    monkeypatch.setenv("GREENPEN_CACHE", str(train_tiny.cache))
    network = Network(tiny_base, torch.device("cpu"))
    plain = network.encode(SEQUENCES[1:]).detach().numpy()
    network.adapter.update(load_file(tiny_model / ADAPTER_FILE))
    adapted = network.encode(SEQUENCES[1:]).numpy()
    quantised = Encoder(ModelFiles(tiny_model)).encode(SEQUENCES[1])
    assert np.abs(quantised - adapted).mean() < np.abs(quantised - plain).mean() / 5
