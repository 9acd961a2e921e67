"""Help pages with the commands by topic, and without the types that Typer would show, such as `--lan <bool>`."""

from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

TOPICS = {
    "Playing": ("serve", "play", "print"),
    "Recorded games": ("review", "replay", "hint"),
    "Sets and bots": ("sets", "simulate", "join", "train"),
    "Hosting": ("backup", "restore"),
}
_TOPIC_OF = {name: topic for topic, names in TOPICS.items() for name in names}


def make_plain(app: typer.Typer) -> None:
    app.info.cls = _Group
    for command in app.registered_commands:
        command.cls = _Command
    for group in app.registered_groups:
        if group.typer_instance:
            make_plain(group.typer_instance)


class _Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _drop_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


class _Group(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [name for name in _TOPIC_OF | dict(self.commands) if name in self.commands]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _drop_types(self.get_params(ctx))
        commands: dict[str, Any] = dict(self.commands)
        for name, command in commands.items():
            command.rich_help_panel = _TOPIC_OF.get(name)
        super().format_help(ctx, formatter)


def _drop_types(parameters: list[Any]) -> None:
    """And ranges such as `[x>=1]`: a number out of range gets a message that names it."""
    for parameter in parameters:
        parameter.min = parameter.max = None
        if isinstance(parameter, TyperArgument):
            vars(parameter)["display_type_rich"] = lambda ctx: None
        elif parameter.is_flag:
            parameter.metavar = ""
