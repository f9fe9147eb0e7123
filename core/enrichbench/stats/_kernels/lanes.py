"""Short vectors for kernels, which LLVM maps to the SIMD registers of whatever CPU it finds.

The compiler vectorises long simple loops by itself, but not short ones, nor those that write where
they read, and the hottest loops here are both. Inside a kernel, `load(array, index)` gives lanes
that take `+ - * / & | << >> > ==` with one another. A comparison gives int32 lanes of -1 or 0.
Indices count elements of the flattened, contiguous array, and are not checked. No lane may be NaN.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from enrichbench.model import Floats

WIDE = 16
"""Lanes in a vector of 64-bit numbers."""
NARROW = 8
"""Lanes in a vector of 32-bit numbers."""
_INDEX = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), NARROW)


def pad_columns(values: Floats) -> Floats:
    """The matrix with columns of zeros added to fill whole vectors."""
    if values.shape[1] % WIDE == 0:
        return values
    padded = np.zeros((len(values), -(-values.shape[1] // WIDE) * WIDE))
    padded[:, : values.shape[1]] = values
    return padded


def aligned(shape: tuple[int, ...], dtype: type = float) -> Any:
    """Zeros that start on a cache line; a vector that straddles two costs double."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, dtype=np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype).reshape(shape)


class _Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.count = WIDE if dtype.bitwidth == 64 else NARROW
        self.real = isinstance(dtype, types.Float)
        super().__init__(f"lanes({dtype})")


@register_model(_Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        element = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, kind.count))


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    vector = context.get_value_type(_Lanes(signature.args[0].dtype))
    return builder.bitcast(builder.gep(array.data, [values[1]]), vector.as_pointer())


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return (_Lanes(array.dtype)(array, types.intp), generate) if array.layout == "C" else None


@intrinsic
def store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values), align=4)

    fits = array.layout == "C" and array.mutable and array.dtype == lanes.dtype
    return (types.void(array, types.intp, lanes), generate) if fits else None


@intrinsic
def broadcast(typing: Any, number: Any) -> Any:
    """The number in every lane."""
    kind = _Lanes(types.unliteral(number))

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        empty = ir.Constant(context.get_value_type(kind), ir.Undefined)
        first = builder.insert_element(empty, values[0], _INDEX(0))
        return builder.shuffle_vector(first, empty, ir.VectorType(_INDEX, kind.count)(None))

    return kind(kind.dtype), generate


@intrinsic
def where(typing: Any, holds: Any, yes: Any, no: Any) -> Any:
    """`yes` in the lanes where a comparison holds, and `no` in the others."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(
            builder.icmp_signed("<", values[0], values[0].type(None)), *values[1:]
        )

    return (yes(holds, yes, no), generate) if yes == no else None


def _unary(emit: Callable[[Any, Any], Any], result: Callable[[_Lanes], Any]) -> Any:
    def function(typing: Any, lanes: Any) -> Any:
        return result(lanes)(lanes), lambda context, builder, _, values: emit(builder, *values)

    return intrinsic(function)


def _binary(emit: Callable[[Any, Any, Any, bool], Any], result: Any = None) -> Any:
    def function(typing: Any, a: Any, b: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return emit(builder, values[0], values[1], a.real)

        return ((result or a)(a, b), generate) if a == b else None

    return intrinsic(function)


def _llvm(name: str, builder: Any, *lanes: Any) -> Any:
    vector = lanes[0].type
    full_name = f"llvm.{name}.v{vector.count}{vector.element.intrinsic_name}"
    kind = ir.FunctionType(vector, [vector] * len(lanes))
    function = cgutils.get_or_insert_function(builder.module, kind, full_name)
    whole = isinstance(vector.element, ir.IntType)
    return builder.call(function, lanes, fastmath=() if whole else ("nnan", "nsz"))


def _holds(relation: str, builder: Any, a: Any, b: Any, real: bool) -> Any:
    return (builder.fcmp_ordered if real else builder.icmp_signed)(relation, a, b)


def _comparison(relation: str) -> Any:
    mask = ir.VectorType(_INDEX, NARROW)
    return _binary(lambda b, *x: b.sext(_holds(relation, b, *x), mask), _Lanes(types.int32))


def _arithmetic(whole: str, fractional: str) -> Any:
    return _binary(lambda b, x, y, real: getattr(b, fractional if real else whole)(x, y))


def _register(symbol: Any, function: Any) -> None:
    def resolve(a: Any, b: Any) -> Any:
        def call(a: Any, b: Any) -> Any:
            return function(a, b)

        return call if isinstance(a, _Lanes) else None

    overload(symbol)(resolve)


_register(operator.add, _arithmetic("add", "fadd"))
_register(operator.sub, _arithmetic("sub", "fsub"))
_register(operator.mul, _arithmetic("mul", "fmul"))
_register(operator.truediv, _arithmetic("sdiv", "fdiv"))
_register(operator.and_, _arithmetic("and_", "and_"))
_register(operator.gt, _comparison(">"))
_register(operator.or_, _arithmetic("or_", "or_"))
_register(operator.lshift, _arithmetic("shl", "shl"))
_register(operator.rshift, _arithmetic("ashr", "ashr"))
_register(operator.eq, _comparison("=="))

# Written as a choice, a minimum that is stored in place becomes a masked store, which is slow.
minimum = _binary(lambda builder, x, y, real: _llvm("minnum" if real else "smin", builder, x, y))
maximum = _binary(lambda builder, x, y, real: _llvm("maxnum" if real else "smax", builder, x, y))
floor = _unary(lambda builder, x: _llvm("floor", builder, x), lambda kind: kind)
absolute = _unary(lambda builder, x: _llvm("fabs", builder, x), lambda kind: kind)
as_float = _unary(lambda builder, x: builder.sitofp(x, _FLOATS), lambda _: _Lanes(types.float32))
float_of_bits = _unary(
    lambda builder, x: builder.bitcast(x, _FLOATS), lambda _: _Lanes(types.float32)
)
