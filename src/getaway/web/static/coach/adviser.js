/** Hints and the odds meter at a live table. */

import { GAMES } from "../games.js";
import { pause, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { complain, say } from "../lib/overlays.js";
import { preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { inMyLanguage, t } from "../lib/words.js";
import { roughOdds } from "../variations/notice.js";
import { hasRoughOdds } from "../variations/rules.js";

const ASK_AGAIN = 1000;

export class Adviser {
  /** @param {import("../table/live.js").LiveTable} table @param {import("../types.js").Board} board */
  constructor(table, board) {
    this.table = table;
    this.board = board;
    this.coaching = GAMES[table.view.game].coaching;
    /** Without options, it is still being worked out. @type {{seat: number, options: import("api").Suggestion[], shown: number} | null} */
    this.hint = null;
    /** @type {{position: string, value: number | null, asking: boolean}} */
    this.odds = { position: "", value: null, asking: false };
    this.closed = false;
    /** Whether the last answer was that the coach is being compiled. */
    this.compiling = false;
    this.corrections = table.view.corrections;
  }

  get allowed() {
    const { settings, status, seats } = this.table.view;
    return (settings.hints || seats.some((seat) => seat.mine && seat.hints)) && status === "playing" && !this.closed;
  }

  /** The odds would help everyone who shares this screen. */
  get showsOdds() {
    const { settings, seats } = this.table.view;
    return this.allowed && preferences.odds && (settings.hints || seats.every((seat) => !seat.mine || seat.hints));
  }

  /** Whether the person who decides a seat's move, which may be a bot's, has hints. @param {number} seat */
  #helps(seat) {
    const { settings, seats, waiting_for } = this.table.view;
    return settings.hints || seats[(seats[seat - 1].bot ? waiting_for[0] : seat) - 1]?.hints;
  }

  get position() {
    return `${this.table.view.corrections} ${this.table.view.moves.length}`;
  }

  /** Others may write while a hint is open; any other move outdates it, and so does one taken back. @param {import("api").LogEntry[]} entries */
  receive(entries) {
    if (this.corrections !== this.table.view.corrections) this.hint = null;
    this.corrections = this.table.view.corrections;
    const movers = entries.map(({ n }) => Number.parseInt(this.table.view.moves[n - 1], 10));
    if (movers.some((seat) => seat === this.hint?.seat || Number.isNaN(seat))) this.hint = null;
  }

  /** @param {number} seat */
  async ask(seat) {
    const hint = { seat, options: [], shown: 0 };
    this.hint = hint;
    redraw();
    try {
      while (this.hint === hint && this.allowed) {
        const { ready, options, compiling } = await request("POST", `${this.table.path}/hint`, { seat });
        this.compiling = Boolean(compiling);
        redraw();
        if (ready && this.hint === hint) return this.show(0, Object.assign(hint, { options }));
        await pause(ASK_AGAIN);
      }
    } catch (error) {
      this.dismiss();
      complain(error);
    }
  }

  /** @param {number} index @param {NonNullable<Adviser["hint"]>} hint */
  show(index, hint) {
    hint.shown = index;
    this.board.tryOut(hint.options[index].moves);
    redraw();
  }

  dismiss() {
    this.hint = null;
    redraw();
  }

  button() {
    const deciding = this.board.decidingSeat();
    const seat = deciding && this.#helps(deciding) ? deciding : null;
    const helped = this.table.view.seats.filter(({ hints }) => hints).map((each) => each.seat);
    const refuse = () =>
      say(
        deciding
          ? t("coach.hint.only_for", this.table.who(...helped))
          : (this.board.whyNoHint?.() ?? t("coach.hint.not_now")),
      );
    const onclick = () => (this.hint ? this.dismiss() : seat ? this.ask(seat) : refuse());
    const props = {
      key: "hint",
      onclick,
      "aria-keyshortcuts": "H",
      "aria-disabled": !seat,
      "aria-expanded": Boolean(this.hint),
    };
    return this.allowed && this.table.view.you && iconButton("bulb", t("coach.hint"), props);
  }

  /** Says how an option stands, in a phone's third of a line. @param {import("api").Suggestion} option @param {number} index */
  #label({ value, as_good, gap }, index) {
    if (gap) return inMyLanguage(gap);
    if (index && as_good) return t("coach.hint.as_good");
    return [t(`coach.hint.${index + 1}`), h("b", null, this.coaching.value(value))];
  }

  panel() {
    if (this.hint?.seat !== this.board.decidingSeat() || !this.allowed) this.hint = null;
    const { hint } = this;
    if (!hint) return null;
    const choices = hint.options.map((option, index) =>
      h(
        "button.chip",
        { "aria-pressed": index === hint.shown, onclick: () => this.show(index, hint) },
        this.#label(option, index),
      ),
    );
    const shown = hint.options.at(hint.shown);
    return h(
      "section.hint",
      { "aria-label": t("coach.hint") },
      h(
        "div.row",
        null,
        h("div.row.grow", null, choices.length ? choices : h("div.spinner")),
        iconButton("close", t("close"), { onclick: () => this.dismiss() }),
      ),
      h(
        "div",
        { role: "status" },
        h("p", null, shown ? inMyLanguage(shown.reason) : this.#waitingText),
        shown &&
          h("small.muted", null, shown.remark ? inMyLanguage(shown.remark) : t(`${this.table.view.game}.coach.value`)),
        shown && roughOdds(this.table.view),
      ),
    );
  }

  get #waitingText() {
    return this.compiling ? `${t("coach.compiling")} ${t("coach.compiling.text")}` : t("coach.thinking");
  }

  async #followOdds() {
    const { odds } = this;
    odds.asking = true;
    while (odds.position !== this.position && this.showsOdds) {
      const { position } = this;
      // The meter is a luxury: when it cannot be had, it keeps its last value and tries again.
      const answer = await request("GET", `${this.table.path}/odds`).catch(() => null);
      this.compiling = Boolean(answer?.compiling);
      if (answer?.ready) Object.assign(odds, { position, value: answer.value });
      else await pause(ASK_AGAIN);
      redraw();
    }
    odds.asking = false;
  }

  meter() {
    if (!this.showsOdds) return null;
    const { odds, coaching } = this;
    if (!odds.asking && odds.position !== this.position) this.#followOdds();
    if (this.compiling) return h("p.odds", null, t("coach.compiling.short"));
    const value = this.board.isBehind?.() ? null : odds.value;
    return h(
      "p.odds",
      { class: { outdated: odds.position !== this.position } },
      t(`${this.table.view.game}.coach.odds`),
      hasRoughOdds(this.table.view) && ` ${t("variations.rough.short")}`,
      h("span.gauge", null, h("span", { style: { width: `${((value ?? 0) / coaching.most) * 100}%` } })),
      h("b", null, value === null ? "…" : coaching.value(value)),
    );
  }
}
