"""Reads the text of the files that people hand in."""
