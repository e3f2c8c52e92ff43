"""Sentences and tokens, with their offsets in the text as typed."""
