"""Hard words and simpler substitutes: the pipeline of MLSP 2024."""
