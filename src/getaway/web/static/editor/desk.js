/** The set being worked on. Every change is stored at once, can be undone, and is then put to the server. */

import { Refusal, request, requestId } from "../lib/api.js";
import { redraw } from "../lib/redraw.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { isKept } from "../me/keeping/sets.js";
import { rangesFor } from "../variations/rules.js";
import { deleteSet, freeName, shelf, store } from "./shelf.js";

/** @typedef {import("./shelf.js").SetData} SetData */
/** @typedef {import("./shelf.js").Entry} Entry */
/** @typedef {{code: string, message: string, facts: Record<string, any>}} Problem */

const CHECK_DELAY = 150;
const RETRY_DELAY = 3000;
const LONGEST_HISTORY = 500;

export class Desk {
  /** The server's last word on the open set. @type {Problem[]} */
  problems = [];
  /** The one whose place is being looked for. @type {Problem | null} */
  sought = null;
  /** The open set thinned out, while it holds more than fits. @type {SetData | null} */
  fitted = null;
  /** @type {SetData} */
  #lastValid;
  /** @type {Map<string, {past: SetData[], future: SetData[]}>} */
  #histories = new Map();
  #lastTopic = "";
  #timer = 0;
  /** The id of the set that the timer will check. */
  #pending = "";

  /**
   * @param {string} game
   * @param {{set: SetData, limits: Record<string, [number, number]>}} standard
   * @param {AbortSignal} closed
   */
  constructor(game, { set, limits }, closed) {
    this.game = game;
    this.standard = set;
    this.limits = limits;
    this.#lastValid = set;
    this.closed = closed;
    this.entry = this.#stored(recall(`sets.${game}.open`, ""));
    addEventListener("storage", (event) => this.#followOthers(event), { signal: closed });
    // A tab may have closed between a change and its check.
    for (const entry of shelf(game)) if (!entry.valid) this.#check(entry);
  }

  get data() {
    return this.entry.data;
  }

  /** With the ranges that the open set allowed when it last had no mistake. */
  get houseRules() {
    if (this.entry.valid) this.#lastValid = this.data;
    return rangesFor(this.game, { set: this.#lastValid === this.standard ? null : this.#lastValid });
  }

  /** The stored sets, and the open one even before its first change. */
  get entries() {
    return this.isStored ? shelf(this.game) : [...shelf(this.game), this.entry];
  }

  get isStored() {
    return this.#ids().includes(this.entry.id);
  }

  /** Whether the browser has refused to store the last change, and the server does not have it yet. */
  get unsaved() {
    return this.isStored && !reachedStorage(this.entry) && !isKept(this.entry);
  }

  get history() {
    const history = this.#histories.get(this.entry.id) ?? { past: [], future: [] };
    this.#histories.set(this.entry.id, history);
    return history;
  }

  /** @param {(data: SetData) => unknown} change Changes a copy. @param {string} [topic] Changes in a row on one topic are undone together. */
  edit(change, topic = "") {
    const data = structuredClone(this.data);
    change(data);
    if (JSON.stringify(data) === JSON.stringify(this.data)) return;
    const { past, future } = this.history;
    if (!topic || topic !== this.#lastTopic) past.push(this.data);
    if (past.length > LONGEST_HISTORY) past.shift();
    future.length = 0;
    this.#keep(data);
    this.#lastTopic = topic;
  }

  undo() {
    this.#travel(this.history.past, this.history.future);
  }

  redo() {
    this.#travel(this.history.future, this.history.past);
  }

  /** @param {string} id */
  open(id) {
    this.#show(this.#stored(id));
  }

  /** @param {SetData} data */
  add(data) {
    this.#show(this.#fresh(data));
    this.#keep(this.data);
  }

  remove() {
    deleteSet(this.entry);
    this.open("");
  }

  /** Whether the set can be played, asking the server now if it has not yet said so. */
  async isValid() {
    if (!this.entry.valid) await this.#check(this.entry);
    return this.entry.valid;
  }

  /** Whether a mistake lies at a place. @param {(facts: Problem["facts"]) => unknown} isThere */
  isWrong(isThere) {
    return (this.sought ? [this.sought] : this.problems).some(({ facts }) => isThere(facts));
  }

  /** Thins the set as it is now, which the server may not have seen yet. */
  async fit() {
    const { entry } = this;
    await this.#check(entry);
    const { fitted } = this;
    if (fitted && this.entry === entry) this.edit((data) => Object.assign(data, fitted));
  }

  /** @returns {string[]} */
  #ids() {
    return recall(`sets.${this.game}`, []);
  }

  /** That set, or else the newest, or else a copy of the standard one. @param {string} id @returns {Entry} */
  #stored(id) {
    const entries = shelf(this.game);
    const found = entries.find((entry) => entry.id === id) ?? entries.at(-1);
    return found ?? { ...this.#fresh({ ...this.standard, name: t("editor.my_set") }), valid: true };
  }

  /** @param {SetData} data @returns {Entry} */
  #fresh(data) {
    return { id: requestId(), data: { ...data, name: freeName(data) }, valid: false };
  }

  /** @param {Entry} entry */
  #show(entry) {
    this.entry = entry;
    this.problems = [];
    this.fitted = null;
    this.#lastTopic = "";
    remember(`sets.${this.game}.open`, entry.id);
    if (!entry.valid) this.#check(entry);
    redraw();
  }

  /** @param {SetData[]} from @param {SetData[]} to */
  #travel(from, to) {
    const data = from.pop();
    if (!data) return;
    to.push(this.data);
    this.#lastTopic = "";
    this.#keep(data);
  }

  /** @param {SetData} data */
  #keep(data) {
    const entry = { id: this.entry.id, data, valid: false };
    this.entry = entry;
    store(entry);
    this.#checkLater(entry, CHECK_DELAY);
    redraw();
  }

  /** @param {Entry} entry @param {number} delay */
  #checkLater(entry, delay) {
    if (this.#pending === entry.id) clearTimeout(this.#timer);
    this.#pending = entry.id;
    this.#timer = setTimeout(() => this.#check(entry), delay);
  }

  /** @param {Entry} entry */
  async #check(entry) {
    /** @type {{errors: Problem[], fitted: SetData | null}} */
    let found;
    try {
      found = await request("POST", "sets/check", { set: entry.data });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      found = { errors: [error], fitted: null };
      if (this.entry === entry && !this.closed.aborted) this.#checkLater(entry, RETRY_DELAY);
    }
    const valid = found.errors.length === 0;
    // The answer counts only for the very data that was sent.
    if (valid && same(recall(`set.${entry.id}`, { data: {} }), entry)) {
      remember(`set.${entry.id}`, { ...entry, valid: true });
    }
    if (this.entry.id !== entry.id || !same(this.entry, entry)) return;
    this.entry.valid = valid;
    this.problems = found.errors;
    this.fitted = found.fitted;
    redraw();
  }

  /**
   * Follows another tab or device. If that has deleted the open set, it stays here, and the next change stores it again.
   * @param {Event & {detail?: {from: string, to: string}}} event The detail names a copy in which the set goes on.
   */
  #followOthers({ detail }) {
    if (detail?.from === this.entry.id) {
      this.#histories.set(detail.to, this.history);
      this.#histories.delete(detail.from);
      this.open(detail.to);
    }
    const stored = recall(`set.${this.entry.id}`, this.entry);
    if (!same(stored, this.entry)) {
      this.history.past.push(this.data);
      this.entry = stored;
      this.#check(stored);
    }
    redraw();
  }
}

/** @param {{data: SetData}} one @param {{data: SetData}} other */
const same = (one, other) => JSON.stringify(one.data) === JSON.stringify(other.data);

/** `remember` falls back on memory without saying so. @param {Entry} entry */
function reachedStorage(entry) {
  try {
    return same(JSON.parse(localStorage.getItem(`getaway.set.${entry.id}`) ?? "{}"), entry);
  } catch {
    return false;
  }
}
