"""Fits the word-difficulty head and the substitute ranker."""
