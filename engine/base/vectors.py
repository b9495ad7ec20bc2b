"""Sixteen float32 numbers as one value, for kernels whose loops the compiler does not vectorise well enough.

LLVM lowers a vector to whatever registers the processor has. Vectors take `+ - * /` with each other and with
numbers. Nothing here checks bounds, and all of it works only inside a kernel.
"""

import operator
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import models, overload, register_model

LANES = 16

intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic
Vector = Any  # what the functions below return inside a kernel

_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_FLOATS, _HALVES = ir.VectorType(_FLOAT, LANES), ir.VectorType(ir.HalfType(), LANES)
_BYTES, _INTS = ir.VectorType(ir.IntType(8), LANES), ir.VectorType(_INT, LANES)
_STORED = types.float32, types.uint16, types.uint8


class _VectorType(types.Type):  # type: ignore[misc]
    pass


_VECTOR = _VectorType("Vector")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)


def _features() -> str:
    return " ".join(cpu_target.target_context.codegen().magic_tuple())


def has_halves() -> bool:
    """Whether the processor converts float16. Without that, `load` and `store` must not be given it."""
    return "+f16c" in _features() or _features().startswith(("aarch64", "arm64"))


def padded(count: int) -> int:
    """`count`, rounded up to whole vectors."""
    return -(-count // LANES) * LANES


def aligned_zeros(count: int, dtype: Any = np.float32) -> Any:
    """A flat array that starts on a cache line, so that no load of a whole vector straddles two."""
    size = count * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype)


def _address(context: Any, builder: Any, kind: Any, values: Any, of: Any) -> Any:
    array, index = values[:2]
    data = context.make_array(kind)(context, builder, array).data if isinstance(kind, types.Array) else array
    return builder.bitcast(builder.gep(data, [index]), of.as_pointer())


def _shuffle(builder: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INT, len(lanes)), lanes))


def _as_vector(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if kind == _VECTOR:
        return value
    number = context.cast(builder, value, kind, types.float32)
    one = builder.insert_element(ir.Constant(_FLOATS, None), number, _INT(0))
    return _shuffle(builder, one, one, [0] * LANES)


def _lanewise(build: Callable[..., Any]) -> Callable[..., Any]:
    """Code for an operation whose arguments are vectors, or numbers that stand for a vector of them."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(signature.args, values, strict=True)
        return build(builder, *(_as_vector(context, builder, *pair) for pair in pairs))

    return generate


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _holds(array: Any, *dtypes: Any) -> bool:
    return bool(array.dtype in dtypes and getattr(array, "layout", "C") == "C")


@intrinsic
def pointer(_: Any, array: Any, index: Any) -> Any:
    """A flat view from `index` on, which costs nothing to pass around or to index.

    It does not keep the array alive, so take it only of a kernel's arguments.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _address(context, builder, array, values, context.get_data_type(array.dtype))

    return (types.CPointer(array.dtype)(array, types.intp), generate) if _holds(array, array.dtype) else None


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """`array.ravel()[index : index + 16]` of contiguous float32, uint8, or float16 viewed as uint16."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if array.dtype == types.float32:
            return builder.load(_address(context, builder, array, values, _FLOATS), align=4)
        if array.dtype == types.uint8:
            small = builder.load(_address(context, builder, array, values, _BYTES), align=1)
            return builder.sitofp(builder.zext(small, _INTS), _FLOATS)
        return builder.fpext(
            builder.load(_address(context, builder, array, values, _HALVES), align=2), _FLOATS
        )

    return (_VECTOR(array, types.intp), generate) if _holds(array, *_STORED) else None


@intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    """The reverse of `load`. Bytes are rounded down, and must be at least 0 and under 256."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        stored = values[2]
        if array.dtype == types.uint8:
            stored = builder.trunc(builder.fptosi(stored, _INTS), _BYTES)
        elif array.dtype == types.uint16:
            stored = builder.fptrunc(stored, _HALVES)
        builder.store(stored, _address(context, builder, array, values, stored.type), align=1)

    return (types.void(array, types.intp, _VECTOR), generate) if _holds(array, *_STORED) else None


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start bringing an element into the cache. It may lie past the array's end."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, array, values, ir.IntType(8))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _INT(0), _INT(2), _INT(1))

    return types.void(array, types.intp), generate


@intrinsic
def transpose(_: Any, source: Any, source_rows: Any, target: Any, target_rows: Any) -> Any:
    """Copy 16 vectors from one pointer to another, turning rows into columns.

    Each side's rows point to the 16 indices at which its vectors start, or are None if those are adjacent.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        def starts(side: int, rows: range) -> Iterator[Any]:
            for row in rows:
                index = _INT(row * LANES)
                if signature.args[side + 1] != types.none:
                    index = builder.load(builder.gep(values[side + 1], [_INT(row)]))
                yield _address(context, builder, source, (values[side], index), _FLOAT)

        def at(start: Any, lane: int, count: int) -> Any:
            return builder.bitcast(
                builder.gep(start, [_INT(lane)]), ir.VectorType(_FLOAT, count).as_pointer()
            )

        if "+avx512f" in _features():  # Its registers hold the whole square.
            rows = [builder.load(at(row, 0, LANES), align=4) for row in starts(0, range(LANES))]
            for _ in range(4):
                halves = (
                    [first + lane + side for lane in range(8) for side in (0, LANES)] for first in (0, 8)
                )
                rows = [
                    _shuffle(builder, rows[row], rows[row + 8], lanes)
                    for row, lanes in product(range(8), halves)
                ]
            for vector, row in zip(rows, starts(2, range(LANES)), strict=True):
                builder.store(vector, at(row, 0, LANES), align=4)
            return
        # Eight rows by four lanes at a time. More would not stay in the registers of AVX2 or NEON.
        for top, left in product((0, 8), (0, 4, 8, 12)):
            fours = [builder.load(at(row, left, 4), align=4) for row in starts(0, range(top, top + 8))]
            rows = [_shuffle(builder, fours[row], fours[row + 4], [*range(8)]) for row in range(4)]
            for _ in range(2):
                pairs = product((0, 1), ([0, 8, 1, 9, 4, 12, 5, 13], [2, 10, 3, 11, 6, 14, 7, 15]))
                rows = [_shuffle(builder, rows[row], rows[row + 2], lanes) for row, lanes in pairs]
            for vector, row in zip(rows, [*starts(2, range(left, left + 4))], strict=True):
                builder.store(vector, at(row, top, 8), align=4)

    return types.void(source, source_rows, target, target_rows), generate


@intrinsic
def splat(_: Any, number: Any) -> Any:
    """The same number in every lane."""
    return _VECTOR(number), _lanewise(lambda _, vector: vector)


@intrinsic
def fma(_: Any, first: Any, second: Any, added: Any) -> Any:
    """`first * second + added`, in one step where the processor has one."""
    return _VECTOR(first, second, added), _lanewise(
        lambda builder, *values: _call(builder, "llvm.fmuladd.v16f32", _FLOATS, *values)
    )


@intrinsic
def reciprocal(_: Any, vector: Any) -> Any:
    """`1 / vector` for numbers that are not 0: much quicker, and right but for the last digit."""
    ones, flags = ir.Constant(_FLOATS, [1.0] * LANES), ("arcp", "afn", "ninf", "contract")
    return _VECTOR(vector), _lanewise(lambda builder, x: builder.fdiv(ones, x, flags=flags))


@intrinsic
def to_bits(_: Any, vector: Any) -> Any:
    """Each number's bits, read as a whole number. For one above 0 that rises much as its logarithm does."""
    return _VECTOR(vector), _lanewise(lambda b, x: b.sitofp(b.bitcast(x, _INTS), _FLOATS))


@intrinsic
def from_bits(_: Any, vector: Any) -> Any:
    """The reverse of `to_bits`."""
    return _VECTOR(vector), _lanewise(lambda b, x: b.bitcast(b.fptosi(x, _INTS), _FLOATS))


@intrinsic
def maximum(_: Any, first: Any, second: Any) -> Any:
    return _VECTOR(first, second), _lanewise(lambda b, x, y: b.select(b.fcmp_ordered(">", x, y), x, y))


@intrinsic
def minimum(_: Any, first: Any, second: Any) -> Any:
    return _VECTOR(first, second), _lanewise(lambda b, x, y: b.select(b.fcmp_ordered("<", x, y), x, y))


@intrinsic
def where_less(_: Any, first: Any, second: Any, then: Any, otherwise: Any) -> Any:
    return _VECTOR(first, second, then, otherwise), _lanewise(
        lambda builder, x, y, *either: builder.select(builder.fcmp_ordered("<", x, y), *either)
    )


@intrinsic
def total(_: Any, vector: Any) -> Any:
    """The sum of the lanes."""

    def build(builder: Any, vector: Any) -> Any:
        while (half := vector.type.count // 2) > 0:
            low, high = (_shuffle(builder, vector, vector, [*range(at, at + half)]) for at in (0, half))
            vector = builder.fadd(low, high)
        return builder.extract_element(vector, _INT(0))

    return types.float32(_VECTOR), _lanewise(build)


def _define(operators: tuple[Any, ...], instruction: str) -> None:
    @intrinsic
    def apply(_: Any, first: Any, second: Any) -> Any:
        return _VECTOR(first, second), _lanewise(lambda builder, x, y: getattr(builder, instruction)(x, y))

    def choose(first, second):  # type: ignore[no-untyped-def]  # numba wants the two signatures alike.
        return (lambda first, second: apply(first, second)) if _VECTOR in (first, second) else None

    for each in operators:
        overload(each)(choose)


_define((operator.add, operator.iadd), "fadd")
_define((operator.sub, operator.isub), "fsub")
_define((operator.mul, operator.imul), "fmul")
_define((operator.truediv, operator.itruediv), "fdiv")
