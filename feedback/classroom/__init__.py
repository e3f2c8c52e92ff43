"""A teacher's whole class: taking essays in, marking them, her decisions, and what she hands back."""
