/**
 * Starts the page, or says that this browser cannot. Every browser must be able to run this file, so it keeps to the
 * syntax of 2009. docs/playing.md names the oldest browsers, which the features below tell from those before them.
 */
// biome-ignore-all lint/complexity/useArrowFunction: old browsers cannot parse arrows.
// biome-ignore-all lint/complexity/useOptionalChain: nor optional chains.
(function () {
  function giveUp() {
    var app = document.getElementById("app");
    var notice = document.querySelector("template");
    if (app && notice && !app.firstChild) app.appendChild(notice.content);
  }

  var recent =
    window.AbortSignal &&
    "timeout" in AbortSignal &&
    "toSorted" in Array.prototype &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("container-type", "size");
  if (!recent) return giveUp();

  // A module that does not parse is reported to the window, and one that does not arrive to its element.
  window.addEventListener("error", giveUp);
  var main = document.createElement("script");
  main.type = "module";
  main.src = "static/main.js";
  main.onerror = giveUp;
  document.head.appendChild(main);
})();
