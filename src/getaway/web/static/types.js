/**
 * The server's answers, as docs/api.md describes them, and what a game's folder gives the page.
 *
 * @typedef {object} Seat
 * @property {number} seat
 * @property {"human" | "bot" | "open"} kind
 * @property {string | null} name
 * @property {string | null} bot
 * @property {boolean} stand_in
 * @property {boolean} mine
 * @property {boolean} host
 * @property {boolean} connected
 * @property {string[]} marks
 *
 * @typedef {object} Settings
 * @property {string | null} difficulty
 * @property {number | null} rounds
 * @property {number} pace
 * @property {string} set_name
 * @property {boolean} hints
 * @property {boolean} real_dice
 * @property {"retry" | "upload" | "daily" | null} origin
 *
 * @typedef {{type: string} & Record<string, any>} GameEvent
 * @typedef {{n: number, events: GameEvent[]}} LogEntry
 * @typedef {{id: number, name: string | null, seat: number | null, text: string | null, phrase: string | null}} ChatLine
 *
 * @typedef {{moves: string[], seat: number, replies: number, asks: number[], look: boolean}} TakeBackOffer
 * @typedef {{id: string, kind: "take_back" | "seat", seat: number, mine: boolean, yours_to_answer: boolean, waiting_for: number[], moves: string[]}} TableRequest
 *
 * @typedef {object} TableSummary
 * @property {string} id
 * @property {string} game
 * @property {"waiting" | "playing" | "over" | "abandoned"} status
 * @property {boolean} online
 * @property {Seat[]} seats
 * @property {Settings} settings
 * @property {string | null} day
 * @property {number[]} waiting_for
 * @property {number[]} winners
 * @property {number[]} scores
 * @property {boolean} resting
 * @property {number[]} resigned
 * @property {string} updated
 *
 * @typedef {object} ViewDetail
 * @property {number} version
 * @property {number} as_of
 * @property {boolean} warming_up
 * @property {boolean} chance_due
 * @property {TakeBackOffer | null} take_back
 * @property {TableRequest[]} requests
 * @property {boolean} decided
 * @property {number} corrections
 * @property {boolean} standard_set
 * @property {boolean} over
 * @property {number[]} to_move
 * @property {number[]} acts_for
 * @property {string[]} legal
 * @property {string[]} moves
 * @property {{seats: number[], host: boolean} | null} you
 * @property {string | null} proposal
 * @property {any} scene
 * @property {LogEntry[]} log
 * @property {ChatLine[]} chat
 * @property {number} spectators
 * @property {string | null} rematch
 *
 * @typedef {Omit<TableSummary, "updated"> & ViewDetail} View
 *
 * @typedef {{players: [number, number], bots: string[], difficulties: string[], real_dice: boolean, daily: boolean, puzzles: boolean}} GameInfo
 * @typedef {{id: string, loopback: boolean, addresses: string[], games: Record<string, GameInfo>}} ServerInfo
 * @typedef {{difficulty?: string | null, rounds?: number | null, hints?: boolean, real_dice?: boolean, set?: any}} Choices
 * @typedef {Choices & {seats: string[], names?: (string | null)[]}} Setup
 *
 * @typedef {import("./lib/dom.js").Child} Child
 * @typedef {import("./editor/shelf.js").SetData} SetData
 *
 * @typedef {object} Screen
 * @property {() => Child} render
 * @property {() => string} title
 * @property {() => void} [close]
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
 *
 * @typedef {object} Board
 * @property {() => BoardParts} render
 * @property {(entries: LogEntry[]) => void} receive Called with each new view and its new moves, before it is drawn.
 * @property {(undone: string[]) => void} [restore] Called before `receive` with moves that were taken back.
 * @property {() => string | null} forcedMove The move that nobody need be asked about.
 * @property {() => number | null} decidingSeat The seat whose choice is on show.
 * @property {() => string | null} [whyNoHint] What to do first, if a choice is due but not on show.
 * @property {() => boolean} [isBehind] Whether it lingers on a moment that the game has left.
 * @property {(moves: string[]) => void} tryOut Shows moves as if they had been tapped, ready to be confirmed.
 *
 * @typedef {object} Game
 * @property {string} name
 * @property {Setup} quickSetup What "Play now" starts until the player chooses otherwise.
 * @property {(players: number) => number[]} matchLengths The rounds on offer, if the game has rounds.
 * @property {(seat: number, players: number) => string} seatNote
 * @property {boolean} cooperative
 * @property {import("./coach/types.js").Coaching} coaching
 * @property {() => Child} cover
 * @property {Record<string, (set: SetData, players?: number) => Child>} rulePictures One for each section of the rules.
 * @property {(set: SetData, players?: number) => Record<string, unknown>} ruleValues What their texts take from a set.
 * @property {(table: import("./table/table.js").Table) => Board} createBoard
 * @property {(table: import("./table/table.js").Table) => boolean} [hasSecrets] Whether people at this device must keep
 *   something from each other.
 * @property {(event: GameEvent, table: import("./table/table.js").Table, aloud?: boolean) => string | null} tell
 *   `aloud` adds what everyone else sees on the board.
 * @property {string[]} asides The types of events that should not push a move out of the one-line log.
 * @property {(table: import("./table/table.js").Table) => {headline: string, reason: string}} result
 */
export {};
