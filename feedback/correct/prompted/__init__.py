"""Correction by a chat model: the `llm` and `server` engines."""
