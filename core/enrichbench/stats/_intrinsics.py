"""The LLVM code behind `lanes`. It rests on numba's internals, and importing it loads numba."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from enrichbench.stats.lane_counts import NARROW, WIDE

_INDEX = ir.IntType(32)


class _Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.count = WIDE if dtype.bitwidth == 64 else NARROW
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


def _unary(emit: Callable[[Any, Any], Any]) -> Any:
    def function(typing: Any, lanes: Any) -> Any:
        return lanes(lanes), lambda context, builder, _, values: emit(builder, *values)

    return intrinsic(function)


def _binary(emit: Callable[[Any, Any, Any], Any]) -> Any:
    def function(typing: Any, a: Any, b: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return emit(builder, *values)

        return (a(a, b), generate) if a == b else None

    return intrinsic(function)


def _llvm(name: str, builder: Any, *lanes: Any) -> Any:
    vector = lanes[0].type
    full_name = f"llvm.{name}.v{vector.count}{vector.element.intrinsic_name}"
    kind = ir.FunctionType(vector, [vector] * len(lanes))
    function = cgutils.get_or_insert_function(builder.module, kind, full_name)
    return builder.call(function, lanes, fastmath=("nnan", "nsz"))


def _register(symbol: Any, function: Any) -> None:
    def resolve(a: Any, b: Any) -> Any:
        def call(a: Any, b: Any) -> Any:
            return function(a, b)

        return call if isinstance(a, _Lanes) else None

    overload(symbol)(resolve)


_register(operator.add, _binary(lambda builder, x, y: builder.fadd(x, y)))
_register(operator.sub, _binary(lambda builder, x, y: builder.fsub(x, y)))
_register(operator.mul, _binary(lambda builder, x, y: builder.fmul(x, y)))
_register(operator.truediv, _binary(lambda builder, x, y: builder.fdiv(x, y)))

# These use LLVM's own functions. Written as a comparison and a choice, a minimum that is stored in
# place would be compiled to a masked store, which is slow.
minimum = _binary(lambda builder, x, y: _llvm("minnum", builder, x, y))
maximum = _binary(lambda builder, x, y: _llvm("maxnum", builder, x, y))
floor = _unary(lambda builder, x: _llvm("floor", builder, x))
absolute = _unary(lambda builder, x: _llvm("fabs", builder, x))
