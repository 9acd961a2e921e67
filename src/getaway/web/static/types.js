/**
 * What screens and a game's folder give the page. The server's messages are in `import("api")`.
 *
 * @typedef {Pick<import("api").NewTable, "difficulty" | "rounds" | "hints" | "real_dice" | "move_time" | "preset" | "house_rules" | "open_hands"> & {set?: SetData | null}} Choices
 * @typedef {Choices & Pick<import("api").NewTable, "seats" | "head_starts" | "hints_for"> & {names?: (string | null)[]}} Setup
 *
 * @typedef {import("./lib/dom.js").Child} Child
 * @typedef {import("./editor/shelf.js").SetData} SetData
 *
 * @typedef {object} Screen
 * @property {() => Child} render
 * @property {() => string} title
 * @property {() => void} [close]
 *
 * @typedef {object} Feeling
 * @property {import("./table/faces.js").Mood} mood
 * @property {string} says The key of a text with one short remark a line.
 *
 * @typedef {object} BoardParts
 * @property {string} status Whose move it is, and what to do.
 * @property {string | false} [tip] What a newcomer should know at this point.
 * @property {string} [latest] The top bar's line, while the board shows an earlier moment than the log's end.
 * @property {Child} stage
 * @property {Child} pieces The dice or the hand.
 * @property {Child} actions
 * @property {Child} [side] What a wide screen shows above the log.
 * @property {string} [step] When it changes, the keyboard's focus moves on to the control marked `data-start`.
 * @property {() => string[]} [position] All that the board shows, in words. The first line sums it up.
 */

/**
 * @template [E=any] The game's events.
 * @typedef {object} Board
 * @property {() => BoardParts} render
 * @property {(entries: import("api").EntryOf<E>[]) => void} receive Called with each new view and its new moves, before it is drawn.
 * @property {(undone: string[]) => void} [restore] Called before `receive` with moves that were taken back.
 * @property {() => string | null} forcedMove The move that nobody need be asked about.
 * @property {() => number | null} decidingSeat The seat whose choice is on show.
 * @property {() => string | null} [whyNoHint] What to do first, if a choice is due but not on show.
 * @property {() => boolean} [isBehind] Whether it lingers on a moment that the game has left.
 * @property {(moves: string[]) => void} tryOut Shows moves as if they had been tapped, ready to be confirmed.
 */

/** @template S, E @typedef {import("./table/table.js").Table<import("api").ViewOf<S, E>>} TableOf */

/**
 * A game's folder names its scene S and its events E. Shared code leaves them out, which is safe because it hands a
 * game only what came from a table of that game.
 * @template [S=any], [E=any]
 * @typedef {object} Game
 * @property {string} name
 * @property {Setup} quickSetup What "Play now" starts until the player chooses otherwise.
 * @property {(role: string) => string} roleNote What a seat starts as, for the role that the server names.
 * @property {boolean} cooperative
 * @property {import("./coach/types.js").Coaching<S, E>} coaching
 * @property {import("./today/types.js").Daily} [daily]
 * @property {() => Child} cover
 * @property {Record<string, (set: SetData, players?: number) => Child>} rulePictures One for each section of the rules.
 * @property {(set: SetData, players?: number) => Record<string, unknown>} ruleValues What their texts take from a set.
 * @property {(table: TableOf<S, E>) => Board<E>} createBoard
 * @property {(table: TableOf<S, E>) => boolean} [hasSecrets] Whether people at this device must keep
 *   something from each other.
 * @property {(event: E, table: TableOf<S, E>, aloud?: boolean, together?: E[]) => string | null} tell
 *   `aloud` adds what everyone else sees on the board. `together` are all the events of the same move.
 * @property {(events: E[], seat: number, table: TableOf<S, E>) => Feeling | null} [feeling] How a bot in that seat
 *   takes what has just happened. It may go only by what a spectator sees.
 * @property {string[]} asides The types of events that should not push a move out of the one-line log.
 * @property {(table: TableOf<S, E>) => {headline: string, reason: string}} result
 */
export {};
