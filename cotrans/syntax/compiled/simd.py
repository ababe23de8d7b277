"""Sixteen numbers at a time, as values in Numba code.

Numba's own vectoriser neither keeps a tile of sums in registers nor finds the instruction that
multiplies pairs of 16-bit integers. Arrays here are C-contiguous matrices, and no index is checked.
Nothing is reordered or fused, so every processor computes the same bits.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, models, register_model, type_callable

from cotrans.syntax.jit import intrinsic

LANES = 16
# What Numba compiles for: this processor, unless its settings name another.
_FEATURES = cpu_target.target_context.codegen().magic_tuple()[2]
HAS_AVX512 = "+avx512bw" in _FEATURES

_I16, _I32, _F32 = ir.IntType(16), ir.IntType(32), ir.FloatType()
_FLOATS, _INTS = ir.VectorType(_F32, LANES), ir.VectorType(_I32, LANES)
_SHORTS, _PAIRS = ir.VectorType(_I16, LANES), ir.VectorType(_I16, 2 * LANES)

Typed = tuple[Any, Callable[..., Any]]


class Lanes(types.Type):
    pass


floats, sums, pairs = Lanes("floats"), Lanes("sums"), Lanes("pairs")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, {floats: _FLOATS, sums: _INTS, pairs: _PAIRS}[lanes])


def _define_operator(operation: Callable[..., Any], kind: Lanes, instruction: str) -> None:
    @type_callable(operation)
    def infer(context: Any) -> Callable[..., Any]:
        return lambda left, right: kind if left == right == kind else None

    @lower_builtin(operation, kind, kind)
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*values)


_define_operator(operator.add, floats, "fadd")
_define_operator(operator.sub, floats, "fsub")
_define_operator(operator.mul, floats, "fmul")
_define_operator(operator.add, pairs, "add")


def _address(context: Any, builder: Any, kinds: Any, values: Any, target: ir.Type) -> Any:
    """Point at matrix[row, column], given as the first three of `values`."""
    matrix = context.make_array(kinds[0])(context, builder, values[0])
    row, column = (context.cast(builder, values[i], kinds[i], types.intp) for i in (1, 2))
    offset = builder.add(builder.mul(row, builder.extract_value(matrix.shape, 1)), column)
    return builder.bitcast(builder.gep(matrix.data, [offset]), target.as_pointer())


def _pick(builder: Any, first: Any, lanes: Any, second: Any = None) -> Any:
    mask = ir.Constant(ir.VectorType(_I32, len(lanes)), list(lanes))
    return builder.shuffle_vector(first, first if second is None else second, mask)


def _repeat(builder: Any, value: Any) -> Any:
    empty = ir.Constant(ir.VectorType(value.type, LANES), None)
    return _pick(builder, builder.insert_element(empty, value, _I32(0)), [0] * LANES)


def _call(builder: Any, name: str, result: ir.Type, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


def _fold(builder: Any, value: Any, combine: Callable[[Any, Any], Any]) -> Any:
    while (half := value.type.count // 2) > 0:
        value = combine(
            _pick(builder, value, range(half)), _pick(builder, value, range(half, 2 * half))
        )
    return builder.extract_element(value, _I32(0))


@intrinsic
def load(typing: Any, matrix: Any, row: Any, column: Any) -> Typed:
    """Read floats from a float32 or int16 matrix."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        stored = _SHORTS if matrix.dtype == types.int16 else _FLOATS
        value = builder.load(_address(context, builder, signature.args, values, stored), align=2)
        return builder.sitofp(value, _FLOATS) if stored is _SHORTS else value

    return floats(matrix, row, column), emit


@intrinsic
def store(typing: Any, matrix: Any, row: Any, column: Any, lanes: Any) -> Typed:
    """Write floats to a float32 matrix, or round them into an int16 one that they fit."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        value = values[3]
        if matrix.dtype == types.int16:
            # Adding 1.5 * 2**23 leaves the nearest integer in the low bits.
            shifted = builder.fadd(value, _repeat(builder, _F32(1.5 * 2**23)))
            value = builder.trunc(builder.bitcast(shifted, _INTS), _SHORTS)
        builder.store(
            value, _address(context, builder, signature.args, values, value.type), align=2
        )

    return types.void(matrix, row, column, floats), emit


@intrinsic
def spread(typing: Any, number: Any) -> Typed:
    """Put one number in every lane."""
    return floats(types.float32), lambda _, builder, __, values: _repeat(builder, values[0])


@intrinsic
def larger(typing: Any, left: Any, right: Any) -> Typed:
    return floats(floats, floats), lambda _, builder, __, values: _larger(builder, *values)


@intrinsic
def total(typing: Any, lanes: Any) -> Typed:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _fold(builder, values[0], builder.fadd)

    return types.float32(floats), emit


@intrinsic
def largest(typing: Any, lanes: Any) -> Typed:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _fold(builder, values[0], lambda left, right: _larger(builder, left, right))

    return types.float32(floats), emit


@intrinsic
def if_greater(typing: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Typed:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *values[:2]), *values[2:])

    return floats(floats, floats, floats, floats), emit


@intrinsic
def lane_numbers(typing: Any) -> Typed:
    return floats(), lambda *_: ir.Constant(_FLOATS, list(map(float, range(LANES))))


@intrinsic
def to_floats(typing: Any, lanes: Any) -> Typed:
    return floats(sums), lambda _, builder, __, values: builder.sitofp(values[0], _FLOATS)


def _load_row(kind: ir.Type) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        rows = context.make_array(signature.args[0])(context, builder, values[0]).data
        row = builder.gep(builder.bitcast(rows, kind.as_pointer()), [values[1]])
        return builder.load(row, align=2)

    return emit


@intrinsic
def load_pairs(typing: Any, matrix: Any, row: Any) -> Typed:
    """Read a row of an (n, 2 * LANES) int16 matrix, two numbers to a lane."""
    return pairs(matrix, types.intp), _load_row(_PAIRS)


@intrinsic
def load_sums(typing: Any, matrix: Any, row: Any) -> Typed:
    """Read such a row as 32-bit integers."""
    return sums(matrix, types.intp), _load_row(_INTS)


@intrinsic
def prefetch(typing: Any, matrix: Any, row: Any, column: Any) -> Typed:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature.args, values, ir.IntType(8))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _I32(0), _I32(3), _I32(1))

    return types.void(matrix, row, column), emit


@intrinsic
def spread_pair(typing: Any, matrix: Any, row: Any, column: Any) -> Typed:
    """Put two neighbours in an int16 matrix in every lane."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pair = builder.load(_address(context, builder, signature.args, values, _I32), align=2)
        return builder.bitcast(_repeat(builder, pair), _PAIRS)

    return pairs(matrix, row, column), emit


@intrinsic
def add_products(typing: Any, so_far: Any, left: Any, right: Any) -> Typed:
    """Add to each lane the dot product of its two pairs."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if HAS_AVX512:
            products = _call(builder, "llvm.x86.avx512.pmaddw.d.512", _INTS, *values[1:])
        elif "+avx2" in _FEATURES:
            products = _pair_products_avx2(builder, *values[1:])
        else:
            products = _pair_products(builder, *values[1:])
        return builder.add(values[0], products)

    return sums(sums, pairs, pairs), emit


def _pair_products(builder: Any, left: Any, right: Any) -> Any:
    wide = ir.VectorType(_I32, 2 * LANES)
    products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
    even, odd = (_pick(builder, products, range(first, 2 * LANES, 2)) for first in (0, 1))
    return builder.add(even, odd)


def _pair_products_avx2(builder: Any, left: Any, right: Any) -> Any:
    low, high = (
        _call(
            builder,
            "llvm.x86.avx2.pmadd.wd",
            ir.VectorType(_I32, LANES // 2),
            _pick(builder, left, half),
            _pick(builder, right, half),
        )
        for half in (range(LANES), range(LANES, 2 * LANES))
    )
    return _pick(builder, low, range(LANES), high)
