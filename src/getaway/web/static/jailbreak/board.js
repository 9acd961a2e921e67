/** Puts the town, the hand and the scores together, and follows a turn from trying a card to the last run. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { hush, say } from "../lib/overlays.js";
import { afterRedraw, redraw } from "../lib/redraw.js";
import { reuse } from "../lib/reuse.js";
import { play } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { LiveTable } from "../table/live.js";
import { told } from "../table/log.js";
import { Camera } from "./camera.js";
import { Curtain } from "./curtain.js";
import { matchFinale, roundFinale } from "./finale.js";
import { Hand } from "./hand.js";
import { map } from "./map.js";
import { openHands } from "./open-hands.js";
import { outcomeInFull, outcomeOf, positionInWords, runLabel } from "./position.js";
import { showRuns } from "./running.js";
import { playerStrip, roomLeft, roundFacts, roundTable, scoresAfter, stockButton } from "./scores.js";
import { boxOf, fateOf } from "./town.js";

/** @typedef {import("api").JailbreakScene} Scene */
/** @typedef {import("api").RouteData} Route */
/** @typedef {import("./types.js").GameEvent} GameEvent */

/** @param {GameEvent[]} events */
const runsIn = (events) => /** @type {(GameEvent & Route)[]} */ (events.filter((event) => event.type === "run"));

/** @param {import("./types.js").Table} table @returns {import("./types.js").Board} */
export function createBoard(table) {
  const camera = new Camera();
  const curtain = new Curtain(table);
  const hand = new Hand(curtain, camera);
  let { corrections } = table.view;
  /** The end of a round, which stays on show until the player moves on. @type {import("api").RoundEvent | null} */
  let ended = null;
  /** @type {number | null} */
  let runner = null;
  /** @type {Scene["runs"][0] | null} */
  let chosen = null;
  /** The way that was tapped on the card being tried, and whether that card has been sent. @type {{lay: string, route: Route, sent: boolean} | null} */
  let way = null;
  /** The cell of the card that a hint has put down. @type {number[][] | null} */
  let hinted = null;

  const scene = () => curtain.scene;
  const choosing = () => !ended && table.acting.length > 0 && scene().runs.length > 0 && !scene().idle && !agreedRun();
  const isPolice = () => scene().rounds[scene().round - 1].police.includes(table.acting[0]);
  const triedLay = () => `${hand.seat} lay ${hand.face} ${hand.cell}`;
  /** The run that was confirmed together with its card. */
  const agreedRun = () =>
    (way?.sent && table.view.moves.at(-1) === way.lay && table.acting.length > 0 && scene().runs.find(isWay)) || null;
  /** @param {import("./types.js").LogEntry} entry */
  const endsRound = ({ events }) => events.some((event) => event === ended);
  /** @param {Route} route */
  const isWay = (route) => route.figure === way?.route.figure && String(route.path) === String(way.route.path);

  /** At a junction, a way that ends better than all the others needs only confirming. An exercise leaves it to be found. */
  function plainWay() {
    if (!(table instanceof LiveTable) || !choosing()) return null;
    const ways = scene().runs.filter((route) => route.figure === (runner ?? scene().waiting[0]));
    const best = ["escaped", "stands"]
      .map((fate) => ways.filter((route) => fateOf(route) === fate))
      .find((some) => some.length);
    return best?.length === 1 ? best[0] : null;
  }

  /** @param {import("./types.js").LogEntry[]} entries */
  function receive(entries) {
    if (table.live && corrections !== table.view.corrections) return startOver();
    curtain.refresh(entries.length > 0);
    const events = entries.flatMap((entry) => entry.events);
    const roundEnd = (table.live ? events : (table.log.at(-1)?.events ?? [])).findLast(
      (event) => event.type === "round",
    );
    const wasPaused = table.live && ended;
    if (roundEnd || !table.live || table.view.over) ended = table.view.over ? null : (roundEnd ?? null);
    hand.refresh(entries.length > 0);
    if (entries.length) runner = hinted = null;
    chosen = (!entries.length && scene().runs.find((route) => route.move === chosen?.move)) || plainWay();
    if (wasPaused) return;
    const runs = runsIn(roundEnd ? events.slice(0, events.indexOf(roundEnd)) : events).filter((run) =>
      sinceLastLay().includes(run),
    );
    const fates = runs.map(fateOf);
    if (fates.includes("stopped")) play("siren");
    else if (fates.includes("escaped")) play("good");
    else if (events.some((event) => event.type === "lay")) play("tap");
    afterRedraw(() => camera.frame && showRuns(camera.frame, runs, (ended?.town ?? scene().town).cards));
  }

  /** After a move was taken back, the log comes anew, and nothing that was begun on the old one holds. */
  function startOver() {
    ({ corrections } = table.view);
    ended = runner = chosen = way = hinted = null;
    curtain.refresh(true);
    hand.refresh(true);
  }

  /** What has happened in the town on show since so many cards ago. */
  function sinceLastLay(ago = 1) {
    const all = table.log.flatMap((entry) => entry.events);
    const events = ended ? all.slice(0, all.indexOf(ended)) : all;
    const laid = Math.min(ago, (ended ?? scene()).town.cards.length);
    const lays = events.filter((event) => event.type === "lay");
    return laid ? events.slice(Math.max(0, events.indexOf(lays[lays.length - laid]))) : [];
  }

  /** @returns {import("./map.js").Picture} */
  function picture() {
    const finished = ended !== null || table.view.over;
    const still = {
      ...reuse(sinceLastLay, [table.log, table.view, ended], () => ({
        lastRuns: runsIn(sinceLastLay()),
        // A bot answers at once, so the scene that a card caused outlasts the next card.
        fates: runsIn(sinceLastLay(finished ? Number.POSITIVE_INFINITY : 2)).filter((run) => fateOf(run) !== "stands"),
      })),
      finished,
      building: table.live && !finished,
      hinted,
      waiting: [],
      cells: [],
      ghost: null,
      picked: [],
      outcomeAt: (/** @type {import("./types.js").Cell} */ cell) => outcomeInFull(hand.effectsAt(cell)),
      steering: false,
      options: [],
      chosen: null,
    };
    if (ended) return { ...still, town: ended.town, round: ended.round };
    const { town, round, waiting, cells, runs } = scene();
    const cell = hand.ghostCell;
    const effects = cell && hand.effectsAt(cell);
    const tappedWay = effects && way?.lay === triedLay() && effects.choices.find(isWay);
    return {
      ...still,
      town,
      round,
      waiting: choosing() ? [runner ?? waiting[0]] : waiting,
      cells: hand.laying ? cells : [],
      picked: hand.laying ? [hand.face, hand.lays] : [],
      ghost: cell && {
        runs: [],
        choices: [],
        ...effects,
        known: effects !== null,
        cell,
        face: hand.face,
        placed: hand.cell !== null,
      },
      steering: hand.laying && hand.cell !== null && !isPolice(),
      options: choosing() ? runs.filter((route) => route.figure === (runner ?? waiting[0])) : [],
      chosen: tappedWay || agreedRun() || chosen,
    };
  }

  /** @type {import("./map.js").Taps} */
  const taps = {
    cell(cell) {
      const again = String(cell) === String(hand.cell);
      hand.cell = cell;
      if (again) hand.turn();
      // A mouse or the keyboard has already shown the card there, and an exercise leaves the turn to be found.
      else if (!hand.hovered && table instanceof LiveTable) hand.turnToSuit(cell, isPolice());
      hush();
    },
    hover(cell) {
      hand.hovered = cell;
      redraw();
    },
    visit(cell) {
      [hand.cell, hand.hovered] = [null, cell];
      camera.reveal(boxOf([...cell, ...cell]));
    },
    route(route) {
      if (!hand.laying) chosen = /** @type {import("api").RunOption} */ (route);
      else way = way?.lay === triedLay() && isWay(route) ? null : { lay: triedLay(), route, sent: false };
      hush();
    },
    elsewhere(event) {
      const cell = hand.cellUnder(event);
      if (!table.live || table.view.status !== "playing" || !cell) return;
      if (ended || !hand.laying) say(dock(picture()).status);
      else if (scene().cells.some((free) => String(free) === String(cell))) taps.cell(cell);
      else table.explain([`${hand.seat} lay ${hand.face} ${cell}`]);
    },
  };

  /** @param {string} key @param {import("../types.js").Child} label @param {(() => unknown) | string} action Text says what to do first. */
  function mainButton(key, label, action) {
    const ready = typeof action !== "string";
    return h(
      "button.button.primary",
      { key, "aria-disabled": !ready, "data-start": ready, onclick: ready ? action : () => say(action), onkeydown },
      label,
    );
  }

  /** Escape takes the keyboard from the main button back to the town. @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Escape") return;
    if (hand.cell) taps.visit(hand.cell);
    chosen = null;
    redraw();
  }

  /** @param {string} prompt */
  function addressed(prompt) {
    const who = table.who(table.acting[0]);
    return who.you ? prompt : t("prompt.for", { ...who, prompt });
  }

  /** @param {import("./map.js").Picture} shown */
  function layingDock({ ghost, steering, chosen: tappedWay }) {
    const side = isPolice() ? "police" : "convicts";
    const [width, length] = scene().town.size;
    const lay = () => {
      if (way) way.sent = way.lay === triedLay();
      return curtain.send(triedLay());
    };
    /** @param {NonNullable<typeof ghost>} tried */
    const outcome = ({ runs, choices }) => {
      if (!tappedWay)
        return outcomeOf({ runs, choices }) + (steering && choices.length ? ` ${t("jailbreak.steer")}` : "");
      return outcomeOf({
        runs: [...runs, tappedWay],
        choices: choices.filter(({ figure }) => figure !== tappedWay.figure),
      });
    };
    return {
      tip: scene().town.cards.length < table.view.seats.length && t(`jailbreak.tip.${side}`, { width, length }),
      status: ghost?.placed && ghost.known ? outcome(ghost) : addressed(t(`jailbreak.prompt.${side}`)),
      actions: [
        h(
          "button.button",
          {
            key: "turn",
            "aria-keyshortcuts": "T",
            disabled: hand.cards[hand.picked].length < 2,
            "data-repeat": true,
            onclick: () => hand.turn(),
          },
          icon("turn"),
          t("jailbreak.turn"),
        ),
        mainButton("lay", [icon("check"), t("jailbreak.lay")], hand.cell ? lay : t("jailbreak.lay.how")),
      ],
    };
  }

  function runningDock() {
    const { waiting } = scene();
    const figure = runner ?? waiting[0];
    const other = waiting[(waiting.indexOf(figure) + 1) % waiting.length];
    const prompt = t("jailbreak.prompt.run", { figure });
    const switchFigure = () => {
      runner = other;
      chosen = plainWay();
      redraw();
    };
    const move = chosen?.move;
    const outcome = chosen && runLabel(chosen);
    return {
      status:
        outcome && chosen !== plainWay()
          ? outcome
          : addressed(outcome ? t("jailbreak.prompt.plain", { outcome }) : prompt),
      actions: [
        other !== figure &&
          h(
            "button.button",
            { key: "other", "aria-keyshortcuts": "T", onclick: switchFigure },
            t("jailbreak.run.first", { figure: other }),
          ),
        mainButton("run", [icon("check"), t("jailbreak.run")], move ? () => curtain.send(move) : prompt),
      ],
    };
  }

  function nextRound() {
    ended = null;
    chosen = plainWay();
    camera.fit();
  }

  /** @param {import("./map.js").Picture} shown @returns {{status: string, actions: import("../types.js").Child}} */
  function dock(shown) {
    if (ended)
      return {
        status: t("jailbreak.log.round", { ...ended, ...table.who(...ended.police) }),
        actions: mainButton("next", t("jailbreak.next_round"), nextRound),
      };
    if (curtain.down && scene().waiting.length === 0) {
      const name = table.name(table.acting[0]);
      return {
        status: t("jailbreak.pass_to", { name }),
        actions: mainButton("lift", [icon("eye"), t("jailbreak.lift")], () => hand.liftCurtain()),
      };
    }
    if (hand.laying) return layingDock(shown);
    if (choosing()) return runningDock();
    const waitingFor = table.who(...table.view.waiting_for);
    return {
      status:
        scene().idle || agreedRun()
          ? t("jailbreak.running")
          : t(scene().waiting.length ? "jailbreak.waiting.run" : "jailbreak.waiting.lay", waitingFor),
      actions: null,
    };
  }

  return {
    receive,
    // A hint speaks of the hand, even at a junction.
    decidingSeat: () => (!ended && (hand.laying || choosing()) ? hand.seat : null),
    whyNoHint: () => (!ended && curtain.down ? t("jailbreak.hint.covered") : null),
    isBehind: () => ended !== null,
    tryOut([move]) {
      const [, verb, face, cell] = move.split(" ");
      const [x, y] = cell.split(",").map(Number);
      if (verb === "lay") hand.tryOut(face, [x, y]);
      hinted = verb === "lay" ? [[x, y]] : null;
      chosen = scene().runs.find((route) => route.move === move) ?? null;
      runner = chosen?.figure ?? null;
    },
    forcedMove: () =>
      !ended && table.acting.length ? (agreedRun()?.move ?? (scene().idle ? scene().runs[0].move : null)) : null,
    render() {
      const shown = picture();
      /** @template Part @param {object} owner @param {() => Part} describe */
      const ofView = (owner, describe) => reuse(owner, [table.view, table.reaction, ended, hand.seat], describe);
      const overlay = ofView(roundFacts, () => [
        roundFacts(table, shown.round, shown.town),
        !shown.finished && roomLeft(shown.town),
      ]);
      const upNext =
        ended &&
        h(
          "div.hand.interval",
          null,
          h("p", null, t("jailbreak.swap", { ...table.who(...scene().rounds[scene().round - 1].police) })),
        );
      const scores = ended ? scoresAfter(table, ended.round) : table.view.scores;
      const held = ended ? [] : hand.cards.map((_, place) => hand.faceAt(place));
      return {
        ...dock(shown),
        latest: ended ? told(table, table.log.filter(endsRound)) : undefined,
        stage: [
          ofView(playerStrip, () => playerStrip(table, shown.round, scores)),
          !ended && ofView(openHands, () => openHands(curtain)),
          map(shown, taps, camera, overlay),
          table.live &&
            ofView(matchFinale, () => (ended ? roundFinale(table, ended) : table.view.over && matchFinale(table))),
        ],
        pieces:
          upNext ||
          h(
            "div.holding",
            { class: { short: table.live && !hand.isLong, long: table.live && hand.isLong } },
            hand.render(choosing()),
            ofView(stockButton, () => stockButton(table, curtain)),
          ),
        side: ofView(roundTable, () => roundTable(table, shown.round)),
        step: [table.view.moves.length, shown.round, hand.seat, runner, hand.cell !== null, chosen !== null].join(),
        position: () => positionInWords(table, shown, scores, held),
      };
    },
  };
}
