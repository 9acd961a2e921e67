/** A table that is being played: sends this browser's moves, and takes in each new view. */

import { persistently, Refusal, request, requestAs, requestId, token } from "../lib/api.js";
import { complain, hushIfSaying, say } from "../lib/overlays.js";
import { patched } from "../lib/patch.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { Table } from "./table.js";

/** @typedef {import("api").View} View */
/** A function is called once the changes before it have landed. @template T @typedef {T | (() => T)} Later */

export class LiveTable extends Table {
  /** @param {View} view @param {(entries: import("api").LogEntry[], before: View) => void} onChange @param {import("./socket.js").Ask} ask */
  constructor(view, onChange, ask) {
    super(view);
    this.live = true;
    this.onChange = onChange;
    this.ask = ask;
    /** Numbers the requests that change nothing. */
    this.questions = 0;
    /** The moves that are on their way. @type {{after: number, moves: string[]} | null} */
    this.sending = null;
    /** The last change that was asked for. @type {Promise<unknown>} */
    this.changing = Promise.resolve();
    /** The latest that were asked for. @type {string[]} */
    this.marks = [];
    this.path = /** @type {const} */ (`tables/${view.id}`);
  }

  /** Views come by the socket and as answers, in any order. @param {View} view */
  accept(view) {
    if ((view.version - this.view.version || view.as_of - this.view.as_of) < 0) return;
    const before = this.view;
    const rewritten = view.corrections !== before.corrections;
    const known = rewritten ? [] : this.log;
    const fresh = view.log.filter((entry) => entry.n > known.length);
    // Taking back has rewritten the log, and this view holds only its end.
    if (known.length + fresh.length < view.moves.length) return void this.change("GET", "");
    this.view = view;
    this.log = [...known, ...fresh];
    this.onChange(rewritten ? [] : fresh, before);
    redraw();
  }

  /**
   * Changes something other than the game, such as a seat. Changes go one at a time, so that none overtakes another.
   * @template {string} Method @template {string} Path
   * @param {Method} method @param {Path} path
   * @param {Later<import("api").Route<Method, `tables/*${Path}`>["body"]>} [body]
   */
  async change(method, path, body) {
    const answer = this.changing.then(() =>
      request(method, `${this.path}${path}?lean=true`, /** @type {any} */ (body instanceof Function ? body() : body)),
    );
    this.changing = answer.catch(() => {});
    try {
      this.accept(/** @type {View} */ (await answer));
      return true;
    } catch (error) {
      complain(error);
      return false;
    }
  }

  /** @override @param {string[]} moves */
  async send(moves) {
    const after = this.view.moves.length;
    // A new socket can show a move before it has been answered, and a quick player may then make the next.
    if (this.sending?.after === after || String(this.sending?.moves) === String(moves)) return false;
    const body = { moves, id: requestId(), after };
    this.sending = body;
    hushIfSaying();
    try {
      const byRoute = async () =>
        this.accept(await requestAs(token(), "POST", `${this.path}/moves?lean=true&log_from=${this.log.length}`, body));
      await persistently(async () => this.ask({ type: "moves", ...body }) ?? byRoute()).finally(() => {
        if (this.sending === body) this.sending = null;
      });
      redraw();
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.code === "offline") say(t("error.unsent"));
      else if (!this.overtaken(error, after)) complain(error);
      redraw();
      return false;
    }
  }

  /** Whether another tab or a winning team-mate was quicker, which the board shows. @param {unknown} error @param {number} after */
  overtaken(error, after) {
    if (!(error instanceof Refusal)) return false;
    return error.code === "game_over" || (error.code === "stale" && this.view.moves.length > after);
  }

  /** @override @param {string[]} moves */
  preview(moves) {
    return persistently(async () => {
      const answer = await this.ask({ type: "preview", id: String(++this.questions), moves });
      if (answer) return patched(answer.view, answer.preview ?? []);
      return requestAs(token(), "POST", `${this.path}/preview?lean=true`, { moves });
    });
  }

  /** @override @param {string} piece */
  async pick(piece) {
    const at = this.view.moves.length;
    const answer = await (this.ask({ type: "pick", id: String(++this.questions), piece }) ??
      requestAs(token(), "POST", `${this.path}/pick`, { piece, at }));
    return answer.previews ?? {};
  }

  /** @override @param {string[]} moves */
  async explain(moves) {
    try {
      const { error } = await request("POST", `${this.path}/check`, { moves });
      if (error) complain(new Refusal(error));
    } catch (error) {
      complain(error);
    }
  }

  /** Of quick taps only the last is sent, and none once the dice are thrown. @override @param {string[]} marks */
  async mark(marks) {
    const after = this.view.moves.length;
    this.marks = marks;
    await this.changing;
    if (this.marks === marks && !this.sending && this.view.moves.length === after)
      await this.change("PUT", `/seats/${this.mySeats[0]}/marks`, { marks });
  }
}
