"""The network's two inner loops, written in LLVM's vector types.

Numba's own loops would keep the running sum in memory; these keep it in registers, on any processor. Each `table` is a
float32 field of a record, so that its shape is known when compiling.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_codegen: Any = cgutils
WORD = ir.IntType(64)


def _pointers(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    arguments = zip(signature.args, values, strict=True)
    return [context.make_array(kind)(context, builder, it).data for kind, it in arguments if kind != types.intp]


def _load(builder: Any, data: Any, vector: Any, number: Any) -> Any:
    start = builder.gep(data, [builder.mul(number, WORD(vector.count))])
    return builder.load(builder.bitcast(start, vector.as_pointer()), align=4, typ=vector)


def _store(builder: Any, total: Any, out: Any) -> None:
    result = builder.load(total)
    builder.store(result, builder.bitcast(out, result.type.as_pointer()), align=4)


def _sum_rows(typing: Any, table: Any, rows: Any, count: Any, out: Any) -> Any:
    """`out = table[rows[:count]].sum(axis=0)`"""
    vector = ir.VectorType(ir.FloatType(), table.shape[1])

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        weights, numbers, result = _pointers(context, builder, signature, values)
        total = _codegen.alloca_once_value(builder, vector(None))
        with _codegen.for_range(builder, values[2]) as loop:
            number = builder.zext(builder.load(builder.gep(numbers, [loop.index])), WORD)
            builder.store(builder.fadd(builder.load(total), _load(builder, weights, vector, number)), total)
        _store(builder, total, result)
        return context.get_dummy_value()

    return types.void(table, rows, types.intp, out), generate


def _rectified_product(typing: Any, levels: Any, table: Any, out: Any) -> Any:
    """`out = maximum(levels, 0) @ table`, reading only the rows that count. Their number is a multiple of 64."""
    vector, block = ir.VectorType(ir.FloatType(), table.shape[1]), ir.VectorType(ir.FloatType(), 64)
    first_lane = ir.VectorType(ir.IntType(32), vector.count)(None)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        inputs, weights, result = _pointers(context, builder, signature, values)
        total = _codegen.alloca_once_value(builder, vector(None))
        for part in range(table.shape[0] // 64):
            positive = builder.fcmp_ordered(">", _load(builder, inputs, block, WORD(part)), block(None))
            left = _codegen.alloca_once_value(builder, builder.bitcast(positive, WORD))
            with _codegen.for_range(builder, builder.ctpop(builder.load(left))):
                bits = builder.load(left)
                builder.store(builder.and_(bits, builder.sub(bits, WORD(1))), left)
                unit = builder.add(builder.cttz(bits, ir.IntType(1)(1)), WORD(64 * part))
                level = builder.insert_element(vector(None), builder.load(builder.gep(inputs, [unit])), WORD(0))
                row = builder.fmul(
                    _load(builder, weights, vector, unit), builder.shuffle_vector(level, level, first_lane)
                )
                builder.store(builder.fadd(builder.load(total), row), total)
        _store(builder, total, result)
        return context.get_dummy_value()

    return types.void(levels, table, out), generate


sum_rows: Any = intrinsic(_sum_rows)
rectified_product: Any = intrinsic(_rectified_product)
