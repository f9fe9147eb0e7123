"""The samples that R's `set.seed(i); sample(n, count)` gives, for i = 1, 2 and so on."""

import numpy as np

from enrichbench.model import Ints
from enrichbench.registry import prepared
from enrichbench.stats.kernels import kernel

STATE_WORDS = 624
# R discards this many values of the congruential generator that fills its Mersenne Twister.
DISCARDED = 51


def r_samples(n: int, count: int, draws: int) -> Ints:
    """Samples drawn as R's `sample` draws them, as positions from 0; draws by `count`."""
    # A try takes at most two words, and over half of the tries succeed.
    return _samples(_streams(draws, 1024 * (count // 128 + 2)), n, count)


@prepared
def _streams(draws: int, length: int) -> Ints:
    """The upper 16 bits of the first values from each seed, which are all that `sample` uses."""
    value = np.arange(1, draws + 1, dtype=np.uint32)
    keys = np.empty((draws, DISCARDED + STATE_WORDS), dtype=np.uint32)
    for column in keys.T:
        column[:] = value = value * np.uint32(69069) + np.uint32(1)
    twister = np.random.MT19937(0)
    streams = np.empty((draws, length), dtype=np.uint16)
    for stream, key in zip(streams, keys[:, DISCARDED:], strict=True):
        twister.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": STATE_WORDS}}
        stream[:] = twister.random_raw(length) >> 16
    return streams


@kernel
def _samples(streams: Ints, n: int, count: int) -> Ints:
    samples = np.empty((len(streams), count), dtype=np.int64)
    for draw in range(len(streams)):
        pool, used = np.arange(n), 0
        for i in range(count):
            left, bits = n - i, 0
            while 1 << bits < left:
                bits += 1
            j = left
            while j >= left:
                j = 0
                for _ in range(bits // 16 + 1):
                    j, used = (j << 16) + streams[draw, used], used + 1
                j &= (1 << bits) - 1
            samples[draw, i], pool[j] = pool[j], pool[left - 1]
    return samples
