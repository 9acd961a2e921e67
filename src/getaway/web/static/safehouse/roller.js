/** The dock while the roller decides: which dice to throw, what help to use, and whether to recall. */

import { h } from "../lib/dom.js";
import { confirmFirst, say } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { percent, t } from "../lib/words.js";
import { COLOURS } from "./art.js";
import { dieOf, numbered, shownDice, tray } from "./tray.js";

/** @typedef {import("./types.js").Dock} Dock */

const [NOTICEABLE_RISK, HIGH_RISK] = [0.005, 0.1];

/** @param {string} wayOut @param {() => void} action */
export function confirmLoss(wayOut, action) {
  const text = t(`safehouse.loses.${wayOut}`);
  confirmFirst(t("safehouse.loses"), text, t("safehouse.loses.yes"), action, t("safehouse.loses.no"));
}

export class Roller {
  /** @param {import("./types.js").Table} table */
  constructor(table) {
    this.table = table;
    /** The dice tapped for this decision; until one is tapped, a bot's proposal stands. @type {string[] | null} */
    this.tapped = null;
    /** The coach's move, which takes the place of a bot's proposal. @type {string | null} */
    this.hinted = null;
  }

  /** @param {string | null} hinted */
  startOver(hinted = null) {
    this.tapped = null;
    this.hinted = hinted;
  }

  /** @returns {import("api").SafehouseScene} */
  get scene() {
    return this.table.view.scene;
  }

  get deciding() {
    return this.table.acting.includes(this.scene.roller);
  }

  /** The words of a bot roller's proposal after its seat: the verb, then any dice. */
  get proposal() {
    return (this.hinted ?? this.table.view.proposal)?.split(" ").slice(1) ?? [];
  }

  get picked() {
    const [verb, ...dice] = this.proposal;
    if (this.tapped || !this.deciding) return this.tapped ?? [];
    if (verb) return numbered(verb === "throw" ? dice[0] : dice);
    if (this.scene.phase === "throw") return numbered(this.habit ?? this.scene.pool);
    // Nearly every reroll is of the pursuers.
    return this.scene.help.rerolls[0] > 0 ? numbered(this.scene.dice).filter((id) => id[1] === "x") : [];
  }

  /** With all dice to pick from: those that the roller picked the last time that it was so. */
  get habit() {
    const { lid, roller } = this.scene;
    const { moves } = this.table.view;
    const fromAll = moves.findLast(
      (move, index) => move.startsWith(`${roller} throw`) && (index === 0 || moves[index - 1].endsWith("recall")),
    );
    return lid ? undefined : fromAll?.split(" ")[2];
  }

  /** Picks the dice of a throw that was taken back, so that one can be changed. @param {string[]} undone */
  restore([move]) {
    this.startOver();
    const [, verb, colours] = move?.split(" ") ?? [];
    if (verb === "throw") this.tapped = numbered(colours);
  }

  /** @param {string} id */
  toggle(id) {
    this.tapped = this.picked.includes(id) ? this.picked.filter((other) => other !== id) : [...this.picked, id];
    if (this.table.view.online && this.scene.phase === "throw") this.table.mark(this.tapped);
    redraw();
  }

  /** @param {string} id */
  dieProps(id) {
    return { "aria-pressed": this.picked.includes(id), "aria-keyshortcuts": id[0], onclick: () => this.toggle(id) };
  }

  /**
   * A button for one of the roller's moves. When the move is not legal, it says why.
   * @param {string} words The move after its seat.
   * @param {string} label
   * @param {{detail?: string, primary?: boolean, risky?: boolean, unready?: string | false, wayOut?: string | false}} look
   *   `unready` says what to do first. `wayOut` names what would save the game that this move loses.
   */
  button(words, label, { detail, primary, risky, unready, wayOut }) {
    const move = `${this.scene.roller} ${words}`;
    const { view } = this.table;
    const legal = view.legal.includes(move);
    const send = () => this.table.send([move]);
    const onclick = () => {
      if (!legal) return unready ? say(unready) : this.table.explain([move]);
      return wayOut ? confirmLoss(wayOut, send) : send();
    };
    const props = {
      key: [words.split(" ")[0], view.moves.length, view.proposal].join(),
      onclick,
      "aria-disabled": !legal,
      "data-start": primary,
      class: { primary, risky },
    };
    return h("button.button", props, h("span", null, label, detail && h("small", null, detail)));
  }

  /** @param {string} phase @param {string} [prompt] What the roller is asked. */
  status(phase, prompt = "") {
    const { view } = this.table;
    if (!this.deciding) return t(`safehouse.waiting.${phase}`, this.table.who(...view.waiting_for));
    const roller = this.table.who(this.scene.roller);
    const [verb] = this.proposal;
    if (verb && !this.hinted) return t("safehouse.proposal", { ...roller, what: t(`safehouse.proposal.${verb}`) });
    return roller.you || view.seats[this.scene.roller - 1].bot ? prompt : t("prompt.for", { ...roller, prompt });
  }

  /** @returns {Dock} */
  throwing() {
    const { scene, picked, deciding, table } = this;
    const mayTap = deciding || (table.live && table.view.online && table.mySeats.length > 0);
    const all = numbered(scene.pool);
    const colours = COLOURS.flatMap((colour) => picked.filter((id) => dieOf(id) === colour).map(dieOf)).join("");
    const risk = scene.risk[picked.length];
    const warning =
      risk >= NOTICEABLE_RISK &&
      h("span.risk", { class: { high: risk >= HIGH_RISK } }, t("safehouse.risk"), " ", h("b", null, percent(risk)));
    const everything = picked.length === all.length;
    const toggleAll = () => {
      this.tapped = everything ? [] : all;
      redraw();
    };
    const count = picked.length;
    const choice = everything ? "all" : this.tapped || this.hinted ? "pick" : "habit";
    const label = t(everything && count > 2 ? "safehouse.throw.all" : "safehouse.throw.some", { count });
    return {
      status:
        this.status("throw", t(`safehouse.prompt.throw.${choice}`)) +
        (mayTap && !deciding ? ` ${t("safehouse.mark")}` : ""),
      pieces: tray(scene, table.view.seats, (id) => (mayTap ? this.dieProps(id) : { disabled: true }), warning),
      actions: deciding && [
        h(
          "button.button",
          { key: "all", "aria-keyshortcuts": "A", onclick: toggleAll },
          t(everything ? "safehouse.pick_none" : "safehouse.pick_all"),
        ),
        this.button(`throw ${colours}`, count ? label : t("safehouse.throw"), {
          primary: true,
          unready: !count && t("safehouse.throw.how"),
          risky: risk >= HIGH_RISK,
        }),
      ],
    };
  }

  /** @returns {Dock} */
  helping() {
    const { scene, picked, deciding } = this;
    const { pursuers, lead, help } = scene;
    const mayReroll = deciding && help.rerolls[0] > 0;
    const mayIgnore = help.ignores[0] > 0 && pursuers > 0;
    const fatal = pursuers >= lead;
    const [verb] = this.proposal;
    const usual = fatal && mayIgnore ? "ignore" : "keep";
    const wantsReroll = picked.length > 0 && (this.tapped || verb === "reroll" || (fatal && !mayIgnore));
    const lit = wantsReroll ? "reroll" : ["ignore", "keep"].includes(verb) ? verb : usual;
    const again = numbered(scene.dice)
      .filter((id) => picked.includes(id))
      .map(dieOf);
    const status = pursuers
      ? t(fatal ? "safehouse.thrown.fatal" : "safehouse.thrown.pursuers", { count: pursuers })
      : t("safehouse.thrown.clean");
    const choice = !mayReroll ? "ignore" : picked.length ? "picked" : "pick";
    const forced = !mayReroll && !mayIgnore;
    return {
      status: deciding && forced ? status : this.status("help", `${status} ${t(`safehouse.prompt.help.${choice}`)}`),
      pieces: shownDice(scene, (id) => (mayReroll ? this.dieProps(id) : null)),
      actions: deciding &&
        !forced && [
          mayReroll &&
            this.button(`reroll ${again.join(" ")}`, t("safehouse.reroll"), {
              detail: t("safehouse.left", { count: help.rerolls[0] }),
              primary: lit === "reroll",
              unready: !again.length && t("safehouse.reroll.how"),
            }),
          mayIgnore &&
            this.button("ignore", t("safehouse.ignore"), {
              detail: t("safehouse.left", { count: help.ignores[0] }),
              primary: lit === "ignore",
            }),
          this.button("keep", t("safehouse.keep"), {
            detail: this.cost(pursuers),
            primary: lit === "keep",
            risky: fatal,
            wayOut: fatal && (mayIgnore ? "ignore" : "reroll"),
          }),
        ],
    };
  }

  /** @returns {Dock} */
  recalling() {
    const { scene, deciding, table } = this;
    const { cost, seats } = scene.recall;
    const forced = !/[^W]/.test(scene.pool);
    const lit = this.proposal[0] ?? (forced || cost === 0 ? "recall" : "continue");
    // The next turn begins with a step, whatever is chosen.
    const [recallLoses, bothLose] = [cost + 1 >= scene.lead, scene.lead <= 1];
    const why = cost
      ? t("safehouse.recall.because", { ...table.who(...seats), cost })
      : t(scene.team.some(({ open }) => open) ? "safehouse.recall.free.safe" : "safehouse.recall.free");
    const used = { ...scene, lid: scene.lid + scene.dice.map((name) => name[0]).join("") };
    return {
      status: forced
        ? t("safehouse.recall.forced")
        : bothLose
          ? t("safehouse.recall.hopeless")
          : this.status("recall", t("safehouse.prompt.recall")),
      pieces: tray(used, table.view.seats, () => ({ disabled: true }), why),
      actions: deciding &&
        !forced && [
          this.button("recall", t("safehouse.recall"), {
            detail: this.cost(cost, 1),
            primary: lit === "recall",
            risky: recallLoses,
            wayOut: recallLoses && !bothLose && "continue",
          }),
          this.button("continue", t("safehouse.continue"), {
            detail: bothLose ? this.cost(0, 1) : t("safehouse.continue.with", { count: scene.pool.length }),
            risky: bothLose,
            primary: lit === "continue",
          }),
        ],
    };
  }

  /** @param {number} steps @param {number} [andThen] The steps that follow whatever is chosen. */
  cost(steps, andThen = 0) {
    if (steps + andThen >= this.scene.lead) return t("safehouse.cost.fatal");
    return steps ? t("safehouse.cost", { steps }) : t("safehouse.cost.none");
  }
}
