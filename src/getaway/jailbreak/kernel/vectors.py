"""The network's inner loop, written in LLVM's vector types.

Numba's own loops would keep the running sum in memory; this keeps it in registers, on any processor.
"""

from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _sum_rows(typing: Any, table: Any, rows: Any, scales: Any, count: Any, out: Any) -> Any:
    """Set `out` to the sum of `table[rows[i]] * scales[i]` for each i under `count`. `scales` may be None.

    `table` is a float32 field of a record, so that its width is known when compiling.
    """
    vector = ir.VectorType(ir.FloatType(), table.shape[1])
    lanes = ir.VectorType(ir.IntType(32), table.shape[1])

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def data(index: int) -> Any:
            return context.make_array(signature.args[index])(context, builder, values[index]).data

        def element(index: int, offset: Any) -> Any:
            return builder.load(builder.gep(data(index), [offset]))

        total = cast(Any, cgutils).alloca_once_value(builder, ir.Constant(vector, None))
        with cgutils.for_range(builder, values[3]) as loop:
            number = builder.zext(element(1, loop.index), cgutils.intp_t)
            start = builder.gep(data(0), [builder.mul(number, cgutils.intp_t(table.shape[1]))])
            row = builder.load(builder.bitcast(start, vector.as_pointer()), align=4, typ=vector)
            if scales != types.none:
                first = builder.insert_element(ir.Constant(vector, None), element(2, loop.index), ir.IntType(32)(0))
                row = builder.fmul(row, builder.shuffle_vector(first, first, ir.Constant(lanes, None)))
            builder.store(builder.fadd(builder.load(total), row), total)
        builder.store(builder.load(total), builder.bitcast(data(4), vector.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.void(table, rows, scales, types.intp, out), generate


sum_rows: Any = intrinsic(_sum_rows)
