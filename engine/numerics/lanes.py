"""Rows of `LANES` numbers that a kernel handles as one value, in vector registers.

LLVM cannot tell that two rows of one table never overlap, so a plain loop over lanes is vectorised only behind a
test at every step, and in some spellings not at all. Each operation here is written twice. The plain function says
what it computes, and is what runs under `NUMBA_DISABLE_JIT=1`. Inside a kernel it is replaced by the vector
instructions below it, which LLVM maps to whatever the processor has. Those do not check bounds.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_jitable, register_model, type_callable

from .arrays import Floats

LANES = 16

Operation = TypeVar("Operation", bound=Callable[..., Any])


class _RowType(types.Type):  # type: ignore[misc]
    pass


_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_ROW, _TABLE = _RowType("numerics.Row"), types.float64[:, ::1]
register_model(_RowType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _compiled_as(signature: Any, emit: Callable[..., Any]) -> Callable[[Operation], Operation]:
    """Tell numba an operation's types, and the function that writes its instructions."""

    def register(operation: Operation) -> Operation:
        def typer(first: Any, second: Any, third: Any = None) -> Any:
            return signature

        type_callable(operation)(lambda _: typer)
        lower_builtin(operation, *signature.args)(lambda context, builder, _, values: emit(context, builder, *values))
        return operation

    return register


def _address(context: Any, builder: Any, table: Any, place: Any) -> Any:
    data = context.make_array(_TABLE)(context, builder, table).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [place], source_etype=_VECTOR)


def _load(context: Any, builder: Any, table: Any, place: Any) -> Any:
    return builder.load(_address(context, builder, table, place), align=8, typ=_VECTOR)


def _store(context: Any, builder: Any, table: Any, place: Any, row: Any) -> Any:
    builder.store(row, _address(context, builder, table, place), align=8)
    return context.get_dummy_value()


def _add(_: Any, builder: Any, left: Any, right: Any) -> Any:
    return builder.fadd(left, right)


def _multiply(_: Any, builder: Any, row: Any, factor: Any) -> Any:
    in_first_lane = builder.insert_element(ir.Constant(_VECTOR, None), factor, ir.IntType(32)(0))
    all_from_first = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
    return builder.fmul(row, builder.shuffle_vector(in_first_lane, in_first_lane, all_from_first))


def _maximum(_: Any, builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


@_compiled_as(_ROW(_TABLE, types.intp), _load)
def get(table: Floats, place: int) -> Floats:
    return np.array(table[place])


@_compiled_as(types.none(_TABLE, types.intp, _ROW), _store)
def put(table: Floats, place: int, row: Floats) -> None:
    table[place] = row


@_compiled_as(_ROW(_ROW, _ROW), _add)
def add(left: Floats, right: Floats) -> Floats:
    return left + right


@_compiled_as(_ROW(_ROW, types.float64), _multiply)
def times(row: Floats, factor: float) -> Floats:
    return row * factor


@_compiled_as(_ROW(_ROW, _ROW), _maximum)
def higher(left: Floats, right: Floats) -> Floats:
    return np.maximum(left, right)


def new_table(rows: int) -> Floats:
    """A table of zeros whose rows start on cache lines. Both Python and kernels may call it."""
    spare = np.zeros(rows * LANES + 8)
    skip = -np.int64(spare.ctypes.data) % 64 // 8
    return spare[skip : skip + rows * LANES].reshape(rows, LANES)


register_jitable(new_table)
