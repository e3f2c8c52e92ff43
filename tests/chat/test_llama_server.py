"""The `server` engine against llama.cpp's own server."""

import json
import socket
import subprocess
from time import sleep

import gguf
import httpx
import pytest
from safetensors.torch import load_file

from feedback.chat.hub import fetch
from feedback.correct.prompted.prompts import correction_prompt
from feedback.languages import LANGUAGES


def write_gguf(folder, path):
    config, tokenizer, chat = (
        json.loads((folder / f"{name}.json").read_bytes()) for name in ("config", "tokenizer", "tokenizer_config")
    )
    writer, vocabulary = gguf.GGUFWriter(path, "llama"), tokenizer["model"]["vocab"]
    for field, key in {
        "context_length": "max_position_embeddings",
        "embedding_length": "hidden_size",
        "block_count": "num_hidden_layers",
        "feed_forward_length": "intermediate_size",
        "head_count": "num_attention_heads",
        "head_count_kv": "num_key_value_heads",
        "layer_norm_rms_eps": "rms_norm_eps",
        "rope_freq_base": "rope_theta",
        "eos_token_id": "eos_token_id",
    }.items():
        getattr(writer, f"add_{field}")(config[key])
    control = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in control else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_chat_template(chat["chat_template"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_size = config["hidden_size"] // config["num_attention_heads"]
    for name, weight in load_file(folder / "model.safetensors").items():
        if "q_proj" in name or "k_proj" in name:
            # llama.cpp rotates neighbouring pairs, and transformers the two halves of a head.
            weight = weight.reshape(-1, 2, head_size // 2, weight.shape[1]).transpose(1, 2).reshape(weight.shape)
        writer.add_tensor(
            names.get_name(name, [".weight"]), (weight.half() if weight.ndim > 1 else weight.float()).numpy()
        )
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture(scope="module")
def url(program, tmp_path_factory):
    server, model = program("llama-server"), tmp_path_factory.mktemp("gguf") / "small.gguf"
    write_gguf(fetch("HuggingFaceTB/SmolLM2-135M-Instruct"), model)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [server, "--offline", "--model", model, "--port", str(port), "--api-key", "sesame", "--ctx-size", "4096"]
    with subprocess.Popen([*command, "--threads", "1", "--log-disable"]) as running:
        try:
            client = httpx.Client(transport=httpx.HTTPTransport(retries=8), trust_env=False)
            while client.get(f"http://127.0.0.1:{port}/health").status_code != 200:
                sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            running.kill()


def test_corrects_through_the_real_server(url, reviewer_with, monkeypatch):
    monkeypatch.setenv("GREENPEN_SERVER_KEY", "sesame")
    reviewer = reviewer_with(server_url=url)
    reply = reviewer.chat.reply(correction_prompt("My sister like green tea.", LANGUAGES["en"], "minimal"))
    assert (reply.finished, "green tea" in reply.text) == (True, True)
    review = reviewer.review("My brother have tea. We own a beautifull garden.", "en")
    assert (review.engine, review.corrected) == ("server", "My brother has tea. We own a beautiful garden.")


def test_a_missing_key_is_named(url, reviewer_with):
    assert "GREENPEN_SERVER_KEY" in reviewer_with(server_url=url).review("My brother have tea.", "en").notices[0]
