"""Loads a chat model in the form that suits this machine."""

import json
from pathlib import Path
from typing import Any

from feedback.chat.hub import DEFAULT_MODEL, fetch
from feedback.errors import GreenpenError

QUANTIZATIONS = ("4bit", "8bit", "none")
TRAINED_ON = "base_model_name_or_path"


def model_for(adapter: Path | None) -> str:
    """The model that an adapter was trained on, else the default."""
    if adapter is None:
        return DEFAULT_MODEL
    try:
        return str(json.loads((adapter / "adapter_config.json").read_bytes())[TRAINED_ON])
    except (OSError, ValueError, KeyError) as error:
        raise GreenpenError(
            f"{adapter} holds no LoRA adapter: name a folder that `greenpen train llm` wrote."
        ) from error


def load(name: str, quantize: str | None, adapter: Path | None = None) -> tuple[Any, Any]:
    """The model and its tokenizer. Without `quantize`: NF4 on CUDA, and none on a CPU, where it is slower."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer, BitsAndBytesConfig
    from transformers.utils import logging

    logging.disable_progress_bar()
    folder, on_gpu = fetch(name), torch.cuda.is_available()
    quantize = quantize or ("4bit" if on_gpu else "none")
    if on_gpu:
        dtype = torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    else:
        # Without these instructions bf16 is three times slower than fp32; with them it is twice as fast.
        dtype = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
    settings: dict[str, dict[str, Any]] = {
        "4bit": {
            "load_in_4bit": True,
            "bnb_4bit_quant_type": "nf4",
            "bnb_4bit_use_double_quant": True,
            "bnb_4bit_compute_dtype": dtype,
        },
        "8bit": {"load_in_8bit": True},
    }
    model = AutoModelForCausalLM.from_pretrained(
        folder,
        dtype=dtype,
        device_map={"": 0 if on_gpu else "cpu"},
        quantization_config=BitsAndBytesConfig(**settings[quantize]) if quantize in settings else None,
    )
    if adapter:
        model.load_adapter(str(adapter))
    return model.eval(), AutoTokenizer.from_pretrained(folder)


def prompt_ids(tokenizer: Any, messages: list[dict[str, str]]) -> list[int]:
    text = tokenizer.apply_chat_template(messages, add_generation_prompt=True, enable_thinking=False, tokenize=False)
    return list(tokenizer.encode(text, add_special_tokens=False))
