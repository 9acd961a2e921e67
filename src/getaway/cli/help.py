"""Help pages that show a switch as one. Typer would write `--lan <bool>`, though it takes no value."""

from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption


def show_switches_plainly(app: typer.Typer) -> None:
    app.info.cls = _Group
    for command in app.registered_commands:
        command.cls = _Command
    for group in app.registered_groups:
        if group.typer_instance:
            show_switches_plainly(group.typer_instance)


class _Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _drop_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


class _Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _drop_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


def _drop_types(parameters: list[Any]) -> None:
    for parameter in parameters:
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
