/** The games, what there is beside them, and my own tables. */

import { isMyTurn, loadTables, myTurns, tables } from "../app/turns.js";
import { loadClubs, myClubs } from "../club/mine.js";
import { printStandard } from "../editor/files.js";
import { GAMES } from "../games.js";
import { enter, request, server } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { complain, confirmFirst } from "../lib/overlays.js";
import { LANGUAGES, preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { ago, listed, t } from "../lib/words.js";
import { duration, secondsLeft } from "../table/countdown.js";
import { botLabel, nameOf, subject } from "../table/seats.js";
import { gamesWith, tiles } from "../today/tiles.js";
import { bringsSet } from "../variations/rules.js";
import { showSettings, speak } from "./settings.js";
import { inviteFriends, playNow, quickSetup, sharedSetup, showRealDice, showSetup } from "./setup.js";

/** @typedef {import("api").Listing} TableSummary */

const SHOWN_AT_FIRST = 4;

/** @returns {import("../types.js").Screen} */
export function homeScreen() {
  /** @type {Record<string, import("api").Today>} */
  const todays = {};
  /** The titles of the lists that are shown in full. */
  const unfolded = new Set();

  /** @param {string} game */
  async function loadToday(game) {
    todays[game] = await request("GET", `today/${game}`);
    redraw();
  }

  /** @param {TableSummary} table */
  function askToDelete(table) {
    const shared = table.seats.some((seat) => seat.kind === "human" && !seat.mine);
    const text = [
      t(isFinished(table) ? "home.delete.finished" : "home.delete.running"),
      shared && t("home.delete.shared"),
      table.club && table.status === "over" && t("clubs.keeps"),
      shared && table.status === "playing" && t("home.delete.stand_in"),
    ];
    const remove = () => request("DELETE", `tables/${table.id}/membership`).then(loadTables).catch(complain);
    confirmFirst(t("home.delete.title"), text.filter(Boolean).join(" "), t("home.delete"), remove);
  }

  /** @param {TableSummary} table */
  function row(table) {
    // Today's try stays, since deleting it would give a second one.
    const stays = table.day && table.day >= (todays[table.game]?.day ?? "");
    const label = t("home.delete.this", { game: t(table.game), when: ago(table.updated) });
    return h(
      "li",
      { key: table.id, class: { stays } },
      tableLink(table),
      !stays && iconButton("trash", label, { onclick: () => askToDelete(table) }),
    );
  }

  /** @param {string} title @param {TableSummary[]} some */
  function tableList(title, some, atFirst = SHOWN_AT_FIRST) {
    const shown = unfolded.has(title) ? some.length : atFirst;
    const showAll = () => {
      unfolded.add(title);
      redraw();
    };
    return (
      some.length > 0 &&
      h(
        "section.my-games",
        { key: title },
        h("h2", null, t(title)),
        h("ul", null, some.slice(0, shown).map(row)),
        some.length > shown && h("button.chip", { onclick: showAll }, t("home.show_all", { count: some.length })),
      )
    );
  }

  Promise.all([loadTables(), loadClubs(), ...gamesWith("daily").map(loadToday)]).catch(complain);
  return {
    render: () =>
      h(
        "div.page.home",
        null,
        masthead(),
        h(
          "main",
          null,
          tableList("your_move", myTurns()),
          myClubs(),
          h("div.games", null, Object.values(GAMES).map(gameCard)),
          tiles(todays),
          tableList(
            "home.unfinished",
            tables.filter((table) => !isFinished(table) && !isMyTurn(table)),
            Infinity,
          ),
          tableList("home.finished", tables.filter(isFinished)),
          extras(),
        ),
        h(
          "footer.muted",
          null,
          h("p", null, t("home.unofficial")),
          Object.keys(GAMES).map((name) => h("p", null, t(`${name}.credit`))),
        ),
      ),
    title: () => "Getaway",
  };
}

/** @param {TableSummary} table */
const isFinished = ({ status }) => status === "over" || status === "abandoned";

function extras() {
  /** @param {{target: HTMLInputElement}} event */
  async function upload({ target }) {
    const [file] = target.files ?? [];
    if (file) await enter("records", file).then((id) => location.assign(`#/t/${id}/review`), complain);
    target.value = "";
  }
  return h(
    "div.extras",
    null,
    Object.keys(GAMES).map((name) =>
      h("a.chip", { href: `#/sets/${name}` }, icon("pencil"), t(`${name}.make_your_own`)),
    ),
    h("a.chip", { href: "#/me" }, icon("phone"), t("me.elsewhere")),
    h(
      "label.chip",
      null,
      icon("graph"),
      t("home.upload"),
      h("input.unseen", { type: "file", accept: ".json,application/json", onchange: upload }),
    ),
  );
}

function masthead() {
  const others = Object.entries(LANGUAGES).filter(([code]) => code !== preferences.language);
  return h(
    "header.masthead",
    null,
    h("img", { src: "static/icon.svg", alt: "", width: 44, height: 44 }),
    h("div.grow", null, h("h1", null, "Getaway"), h("p.muted", null, t("home.tagline"))),
    others.map(([lang, name]) => h("button.chip", { lang, onclick: () => speak(lang) }, name)),
    iconButton("person", t("me.title"), { href: "#/me" }),
    iconButton("settings", t("menu.settings"), { onclick: () => showSettings(null) }),
  );
}

/** @param {import("../types.js").Game} game */
function gameCard(game) {
  const { name } = game;
  const quick = quickSetup(game);
  const bots = quick.seats.filter((kind) => kind !== "human");
  const summary = [
    bots.length === 1 ? botLabel(bots[0]) : t(bots.length ? "home.bots" : "home.solo", { count: bots.length }),
    quick.difficulty && t(`difficulty.${quick.difficulty}`),
    quick.rounds && t("home.rounds", { count: quick.rounds }),
    bringsSet(name, quick.preset) && t(`${name}.preset.${quick.preset}`),
    (Object.keys(quick.house_rules ?? {}).length > 0 || quick.head_starts?.some(Boolean)) && t("variations.rules"),
    quick.open_hands && t("variations.open_hands"),
  ];
  return h(
    `section.game-card.${name}`,
    { "aria-label": t(name) },
    h("div.cover", null, game.cover(), h("h2", null, t(name)), h("span.facts", null, t(`${name}.facts`))),
    h("p", null, t(`${name}.pitch`)),
    h(
      "div.quick",
      null,
      h(
        "button.button.primary",
        { onclick: () => playNow(game) },
        icon("play"),
        h("span", null, t("home.play_now"), h("small", null, summary.filter(Boolean).join(" · "))),
      ),
      iconButton("settings", t("home.change"), { onclick: () => showSetup(game, quick) }),
    ),
    h(
      "div.ways",
      null,
      h("button.button", { onclick: () => showSetup(game, sharedSetup(game)) }, icon("people"), t("home.pass")),
      h("button.button", { onclick: () => inviteFriends(game) }, icon("phone"), t("home.invite")),
      h("a.button", { href: `#/learn/${name}` }, icon("bulb"), t("home.learn")),
      h("a.button", { href: `#/rules/${name}` }, icon("book"), t("menu.rules")),
    ),
    server.games[name].real_dice
      ? h("button.button.at-a-real-table", { onclick: () => showRealDice(game) }, icon("dice"), t("home.real_dice"))
      : h(
          "button.button.at-a-real-table",
          { onclick: () => printStandard(name) },
          icon("print"),
          t("editor.print.title"),
        ),
  );
}

/** @param {TableSummary} table */
function tableLink(table) {
  const { id, game, seats, updated, settings, resigned } = table;
  const myMove = isMyTurn(table);
  const left = myMove && secondsLeft(table);
  const names = seats.filter((seat) => seat.kind !== "open").map((seat) => nameOf(seats, seat.seat));
  // Hints that are merely allowed are not worth a word.
  const marks = table.variations.filter((mark) => mark !== "hints" || table.status !== "waiting");
  const givenUp = resigned.length > 0 && t("status.resigned", subject(seats, resigned));
  return h(
    "a",
    { href: `#/t/${id}` },
    h(
      "span.grow",
      null,
      h("b", null, t(game)),
      settings.origin && ` · ${t(`origin.${settings.origin}`)}`,
      bringsSet(game, settings.preset) && ` · ${t(`${game}.preset.${settings.preset}`)}`,
      marks.length > 0 && h("small.differences", null, marks.map((mark) => t(`variation.${mark}`)).join(" · ")),
      h("small", null, [listed(names), givenUp, ago(updated)].filter(Boolean).join(" · ")),
    ),
    h(
      "span.tag",
      { class: { urgent: myMove } },
      left ? t("time.left", { time: duration(left.seconds, 2) }) : myMove ? t("your_move") : standing(table),
    ),
  );
}

/** @param {TableSummary} table */
function standing({ status, seats, winners, game, resting }) {
  if (resting) return t("status.resting");
  if (status !== "over") return t(`status.${status}`);
  if (winners.length === 0) return t("status.lost");
  if (winners.length === seats.length) return t(`${game}.all_win`);
  return t(winners.length === 1 ? "status.winner" : "status.winners", subject(seats, winners));
}
