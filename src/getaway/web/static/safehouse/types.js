/**
 * The page's types, narrowed to Safehouse's scene and events.
 *
 * @typedef {import("api").SafehouseScene} Scene
 * @typedef {import("api").Api["events"]["safehouse"]} GameEvent
 * @typedef {import("api").EntryOf<GameEvent>} LogEntry
 * @typedef {import("api").ViewOf<Scene, GameEvent>} View
 * @typedef {import("../table/table.js").Table<View>} Table
 * @typedef {import("../types.js").Board<GameEvent>} Board
 * @typedef {import("../types.js").Game<Scene, GameEvent>} Game
 * @typedef {import("../coach/types.js").Coaching<Scene, GameEvent>} Coaching
 *
 * @typedef {import("api").TeamMember["chameleons"]} Supply What is left, and the total.
 * @typedef {Omit<import("../types.js").BoardParts, "stage">} Dock
 */
export {};
