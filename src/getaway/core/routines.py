"""Functions that only compiled code calls, which compile much sooner than those that Python may call too.

Numba optimises each function and makes machine code of it, then does both again inside each caller, and again inside
the callers' callers. A routine is only translated, and the rest is done once, in the `jit` function that uses it.
"""

# mypy: allow-untyped-calls

import gc
from collections.abc import Callable
from functools import cache
from typing import Any, overload

from numba.core import codegen, compiler, imputils, types
from numba.core.registry import cpu_target
from numba.core.typing import templates

from getaway.core.jit import Function

LEAN: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
"""The options for a `jit` function that keeps to a routine's limits."""


class _Flags(compiler.Flags):
    """Numba looks each operation up by the flags. Its own comparison of them takes a tenth of all compiling."""

    def __hash__(self) -> int:
        return 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Flags) and self._values == other._values


class _Translation(codegen.JITCodeLibrary):
    """Code that is only ever linked into other code. Should Numba rename these steps, it merely takes longer."""

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._final_module.data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


@overload
def routine(function: Function, /) -> Function: ...
@overload
def routine(**options: Any) -> Callable[[Function], Function]: ...
def routine(function: Function | None = None, /, **options: Any) -> Function | Callable[[Function], Function]:
    """Let compiled code call a function. It may not allocate, and dividing by zero raises no error.

    The options are `fastmath` and `forceinline`. To call it from Python, as a test may, wrap it in `jit`.
    """

    def register(plain: Function) -> Function:
        @cache
        def translate(arguments: tuple[Any, ...]) -> Any:
            return _translate(plain, arguments, options)

        class Typing(templates.AbstractTemplate):
            key = plain

            def generic(self, arguments: tuple[Any, ...], keywords: Any) -> Any:
                return translate(tuple(arguments)).signature

        def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            translated = translate(signature.args)
            context.add_linking_libs([translated.library])
            return context.call_internal(builder, translated.fndesc, signature, values)

        templates.infer_global(plain, types.Function(Typing))
        imputils.lower_builtin(plain, types.VarArg(types.Any))(call)
        return plain

    return register if function is None else register(function)


def _translate(function: Callable[..., Any], arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
    flags: Any = _Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"
    flags.no_rewrites = True
    for name, value in options.items():
        setattr(flags, name, value)
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _Translation(target.codegen(), function.__qualname__)
    collecting = gc.isenabled()
    gc.disable()  # Numba makes many objects that stay, and the collector would go through them again and again.
    try:
        return compiler.compile_extra(typing, target, function, arguments, None, flags, {}, library)
    finally:
        if collecting:
            gc.enable()
