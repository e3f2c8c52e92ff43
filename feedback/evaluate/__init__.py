"""Metrics, task formats and baselines."""
