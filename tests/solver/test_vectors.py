import numpy as np
import pytest

from engine.base import vectors as v
from engine.base.compiled import kernel


@kernel
def _work(numbers, out):
    a, b = v.load(numbers, 1), v.load(numbers, 17)
    mixed = (a + b) * 2 - 1.5 / b
    mixed += v.fma(a, b, v.splat(3))
    v.store(out, 0, mixed)
    v.store(out, 16, v.maximum(a, 0) + v.minimum(a, b))
    v.store(out, 32, v.reciprocal(a))
    return v.total(a)


def test_vectors_agree_with_numpy():
    numbers = np.random.default_rng(0).normal(size=33).astype(np.float32)
    a, b, out = numbers[1:17], numbers[17:], v.aligned_zeros(48).reshape(3, 16)
    assert _work(numbers, out) == pytest.approx(a.sum(), abs=1e-5)
    assert out[0] == pytest.approx((a + b) * 2 - 1.5 / b + a * b + 3, rel=1e-5)
    assert out[1] == pytest.approx(np.maximum(a, 0) + np.minimum(a, b))
    assert out[2] == pytest.approx(1 / a, rel=1e-5)


@kernel
def _transpose(numbers, rows, out):
    v.transpose(v.pointer(numbers, 0), v.pointer(rows, 0), v.pointer(out, 0), None)


def test_transposing_gathers_rows_into_columns():
    numbers, out = np.arange(256, dtype=np.float32).reshape(16, 16), np.zeros((16, 16), np.float32)
    order = np.random.default_rng(0).permutation(16)
    _transpose(numbers, 16 * order.astype(np.int32), out)
    assert (out == numbers[order].T).all()


@kernel
def _through_bytes(numbers, small, out):
    v.store(small, 1, v.load(numbers, 0))
    v.store(out, 0, v.load(small, 1))
    v.store(out, 16, v.to_bits(v.load(numbers, 0)))
    v.store(out, 32, v.from_bits(v.load(out, 16)))


def test_bytes_round_down_and_bits_go_there_and_back():
    numbers, out = np.linspace(0.5, 255.9, 16, dtype=np.float32), np.zeros((3, 16), np.float32)
    small = np.zeros(18, np.uint8)
    _through_bytes(numbers, small, out)
    assert small.tolist() == [0, *np.floor(numbers), 0]
    assert (out[0] == np.floor(numbers)).all()
    assert out[1] == pytest.approx(numbers.view(np.int32), rel=1e-6)
    assert out[2] == pytest.approx(numbers, rel=1e-4)
