"""A study's findings as one HTML file that needs nothing else and runs no script."""

import html
from base64 import b64encode
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from importlib.resources import files

from getaway.core import rule_words
from getaway.core.picture import printable
from getaway.lab.measuring.statistics import Estimate
from getaway.lab.measuring.topics import Topic, headline, topics
from getaway.lab.reporting.findings import Finding
from getaway.lab.reporting.plots import FEWEST_GAMES, plot, too_faint
from getaway.lab.running.study import Study

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def to_html(study: Study, found: Sequence[Finding], games: int) -> str:
    labels = [variant.label for variant in study.variants]
    subject = f"{study.setting} from {labels[0]} to {labels[-1]}" if study.setting else " against ".join(labels)
    title = _text(f"{study.kind.name.capitalize()}: {subject}")
    all_topics = topics(study.kind.name)
    links = "".join(f'<a href="#{name}">{_text(topic.title)}</a>' for name, topic in all_topics.items())
    sections = [_section(study, name, [each for each in found if each.key.topic == name]) for name in all_topics]
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title}</title>
<style>{files(__package__).joinpath("report.css").read_text(encoding="utf-8")}</style>
<main>
<h1>{title}</h1>
{"".join(f"<p>{_text(line)}</p>" for line in _introduction(study, games))}
<nav>{links}</nav>
{"".join(sections)}
</main>
</html>
"""


def _introduction(study: Study, games: int) -> list[str]:
    each = "line-up of bots on each set" if len(study.variants) > 1 else "line-up of bots"
    lines = [
        f"Getaway {version('getaway')}, seed {study.seed}. Games for each {each}: {games:,}. "
        "Bars and brackets are 95% intervals, so about one in twenty misses the truth."
    ]
    if study.setting:
        lines.append(f"The first set: {rule_words.title(study.variants[0].set)}.")
    if len(study.variants) > 1:
        lines.append(
            "The sets played the same seeds. A change is from the first set, with a paired interval, "
            "and is in bold where that leaves out 0. Changes of shares are in percentage points."
        )
    return lines + study.expert_notes()


def _section(study: Study, name: str, found: Sequence[Finding]) -> str:
    topic = topics(study.kind.name)[name]
    parts = [f"<h2>{_text(topic.title)}</h2>", f"<p>{_text(topic.note)}</p>"]
    if found:
        parts.append(_wide(_image(plot(study, topic, found), f"Plot: {topic.title}. The table below has its figures.")))
        if too_faint(found):
            parts.append(f"<p><small>Figures from fewer than {FEWEST_GAMES} games are only in the table.</small></p>")
        if any(each.change for each in found) and not found[0].key.item:
            changes = _image(plot(study, topic, found, changes=True), f"Plot: the change in {topic.title.lower()}.")
            parts += ["<h3>The change from the first set</h3>", _wide(changes)]
        opened = " open" if name == headline(study.kind.name).topic else ""
        parts.append(_gallery(study, topic, found))
        parts.append(f"<details{opened}><summary>The figures</summary>{_wide(_table(study, topic, found))}</details>")
    else:
        parts.append("<p><em>It did not come up in these games.</em></p>")
    return f'<section id="{name}">{"".join(parts)}</section>\n'


def _gallery(study: Study, topic: Topic, found: Sequence[Finding]) -> str:
    """The items as pictures, in the plot's order."""
    draw = study.kind.measures().picture
    if not (topic.pictured and draw):
        return ""
    firsts: dict[str, float] = {}
    for each in found:
        firsts.setdefault(each.key.item, each.estimate.value)
    figures = [
        f"<figure>{_image(draw(item), '')}<figcaption>{_text(item)}</figcaption></figure>"
        for item in sorted(firsts, key=lambda item: -firsts[item])
    ]
    return f'<div class="gallery">{"".join(figures)}</div>'


def _table(study: Study, topic: Topic, found: Sequence[Finding]) -> str:
    itemised, compared = bool(found[0].key.item), len(study.variants) > 1
    head = [*[topic.scale or "item"] * itemised, "players", "bots", *[study.setting or "set"] * compared]
    head += ["games", "value", *["change"] * compared]
    rows = []
    for each in found:
        names = [*[topic.label(each.key.item)] * itemised, str(each.players), each.bots, *[each.variant] * compared]
        cells = [*map(_text, names), f"{each.games:,}", _figure(each.estimate, topic.style())]
        if compared:
            cells.append(_change(each.change, topic.style(change=True)) if each.change else "")
        rows.append(_row("td", cells))
    return f"<table><thead>{_row('th', map(_text, head))}</thead><tbody>{''.join(rows)}</tbody></table>"


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>\n"


def _figure(estimate: Estimate, style: str) -> str:
    value, _, interval = estimate.text(style).partition(" ")
    return f"{value} <small>{interval}</small>"


def _change(change: Estimate, style: str) -> str:
    clear = change.low is not None and change.high is not None and (change.low > 0 or change.high < 0)
    return f"<b>{_figure(change, style)}</b>" if clear else _figure(change, style)


def _wide(content: str) -> str:
    return f'<div class="wide" tabindex="0">{content}</div>'


def _image(svg: str, description: str) -> str:
    return f'<img alt="{_text(description)}" src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'


def _text(text: str) -> str:
    return html.escape(printable(text))
