"""Asks axe-core whether everyone can use what a page shows now."""

from functools import cache
from pathlib import Path

# A colour that is still fading to the other theme would be measured half way.
_IN_BOTH_THEMES = """async () => {
  const root = document.documentElement;
  const chosen = root.dataset.theme;
  const found = [];
  for (const theme of ["light", "dark"]) {
    root.dataset.theme = theme;
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
    // A theme changes nothing but colours. Preloading would fetch styles in a way that the page's CSP forbids.
    const rules = theme === "light" ? {} : { runOnly: ["color-contrast", "link-in-text-block"] };
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"], ...rules });
    for (const { id, nodes } of violations) {
      found.push(...nodes.map((node) => `${id} (${theme}) at ${node.target}: ${node.failureSummary}`));
    }
  }
  root.dataset.theme = chosen;
  return found;
}"""


@cache
def _source():
    script = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
    assert script.exists(), "axe-core is not installed: run `npm ci`"
    return script.read_text("utf-8")


def violations(page):
    """One line for each fault, in the light and in the dark theme."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_source()} }}")
    return page.evaluate(_IN_BOTH_THEMES)


def assert_accessible(page):
    found = violations(page)
    assert not found, f"{page.url}\n" + "\n".join(found)
