/**
 * The page's types, narrowed to Jailbreak's scene and events.
 *
 * @typedef {import("api").JailbreakScene} Scene
 * @typedef {import("api").Api["events"]["jailbreak"]} GameEvent
 * @typedef {import("api").EntryOf<GameEvent>} LogEntry
 * @typedef {import("api").ViewOf<Scene, GameEvent>} View
 * @typedef {import("../table/table.js").Table<View>} Table
 * @typedef {import("../types.js").Board<GameEvent>} Board
 * @typedef {import("../types.js").Game<Scene, GameEvent>} Game
 * @typedef {import("../coach/types.js").Coaching<Scene, GameEvent>} Coaching
 *
 * @typedef {Scene["cells"][number]} Cell
 */
export {};
