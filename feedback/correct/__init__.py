"""Correctors: each turns sentences into corrected sentences."""
