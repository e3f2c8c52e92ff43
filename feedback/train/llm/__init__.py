"""QLoRA fine-tuning of a chat model, as the winner of MultiGEC-2025 did."""
