/** Where the player has been, so that a screen's Back can lead to where they came from. */

/** The latest is last. */
const addresses = new Set([location.hash]);

addEventListener("hashchange", () => {
  addresses.delete(location.hash);
  addresses.add(location.hash);
});

/** @param {RegExp} pattern */
export const lastVisited = (pattern) => [...addresses].findLast((address) => pattern.test(address));

/** For a screen that both the home page and "More" lead to. */
export const homeOrMore = () => lastVisited(/^(#\/?|#\/more)?$/) || "#/";
