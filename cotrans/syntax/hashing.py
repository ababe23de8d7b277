"""The 64-bit FNV-1a hash, for compiled code."""

import numpy as np

from cotrans.syntax.jit import helper

HASH_START, _HASH_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)


@helper
def hash_byte(state: np.uint64, byte: int) -> np.uint64:
    return (state ^ np.uint64(byte)) * _HASH_PRIME
