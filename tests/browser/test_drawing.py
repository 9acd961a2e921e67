"""The page's patching of the document, against drawing it from nothing."""

from random import Random

REDRAW = """async (lists) => {
  const { draw, h } = await import("./static/lib/dom.js");
  const build = (item) => (typeof item === "string" ? item : h(item.selector, item.props, item.children.map(build)));
  const read = (node) => node.nodeValue ?? [node.tagName, node.className, node.title, node.hidden, node.style.color,
    [...node.childNodes].map(read)];
  const keyed = (root, list) => list.flatMap((item, index) =>
    item.props?.key ? [[item.selector + item.props.key, root.childNodes[index]]] : []);
  const root = document.createElement("div");
  let before = new Map();
  return lists.map((list) => {
    const fresh = document.createElement("div");
    draw(root, list.map(build));
    draw(fresh, list.map(build));
    const now = keyed(root, list);
    const replaced = now.filter(([key, node]) => before.has(key) && before.get(key) !== node).map(([key]) => key);
    before = new Map(now);
    return { patched: read(root), fresh: read(fresh), replaced };
  });
}"""


def random_list(rng, depth=2):
    def item(key):
        if rng.random() < 0.2:
            return rng.choice(["a", "<b>"])
        props = {
            "key": key,
            "title": rng.choice(["x", "y", None]),
            "hidden": rng.random() < 0.5,
            "class": {"on": rng.random() < 0.5},
            "style": rng.choice([{}, {"color": "red"}, {"color": "blue"}]),
        }
        props = {name: value for name, value in props.items() if rng.random() < 0.7}
        return {"selector": rng.choice(["p", "p.wide"]), "props": props, "children": random_list(rng, depth - 1)}

    return [item(key) for key in rng.sample("abcde", rng.randint(0, 5))] if depth else []


def test_a_patched_document_equals_a_new_one_and_keyed_elements_survive(server, device):
    rng = Random(1)
    lists = [random_list(rng) for _ in range(150)]
    for drawn, wanted in zip(device(server.url).evaluate(REDRAW, lists), lists, strict=True):
        assert drawn["patched"] == drawn["fresh"]
        assert len(drawn["patched"][-1]) == len(wanted)
        assert drawn["replaced"] == []


def test_a_chain_of_promises_is_drawn_once_and_before_any_other_event(server, device):
    page = device(f"{server.url}/#/more")
    page.wait_for_selector(".more")
    happened = page.evaluate(
        """async () => {
          const { afterRedraw, paintWith, redraw } = await import("./static/lib/redraw.js");
          const happened = [];
          const byNextEvent = new Promise((resolve) => setTimeout(() => resolve([...happened])));
          paintWith(() => happened.push("drawn"));
          afterRedraw(() => happened.push("after"));
          for (let link = 0; link < 10; link++) await redraw();
          happened.push("chain");
          return byNextEvent;
        }"""
    )
    assert happened[:3] == ["chain", "drawn", "after"]
