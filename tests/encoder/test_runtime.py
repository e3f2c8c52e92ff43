from random import Random

import numpy as np

from feedback.encoder.pieces import END, MOST_PIECES, START


def test_a_sequence_gets_the_same_bits_alone_and_in_any_batch(reviewer):
    encoder, random = reviewer.builtin.encoder, Random(0)
    lengths = [1, 46, 47, MOST_PIECES, *(random.randrange(1, 70) for _ in range(24))]
    sequences = [[START, *random.choices(range(5, 50_000), k=length), END] for length in lengths]
    for ids, states in zip(sequences, encoder.encode_all(sequences), strict=True):
        assert states.shape == (len(ids), 768)
        assert np.array_equal(states, encoder.encode(ids))
