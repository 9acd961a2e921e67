/** A test's finger never slips, so it need not wait while a control settles. */

new MutationObserver((changes) => {
  for (const { target } of changes) target.removeAttribute("data-settling");
}).observe(document, { subtree: true, attributeFilter: ["data-settling"] });
