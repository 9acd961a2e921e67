/** Today's game: the way in and, once my try has ended, how it compares with the expert's. */

import { clubs } from "../club/mine.js";
import { goToTable, reasonOf, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/overlays.js";
import { preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { cover } from "../screens/cover.js";
import { playNow } from "../screens/setup.js";
import { characterName, characterOf, face } from "../table/faces.js";
import { placeholder } from "../table/frame.js";
import { isolated } from "../table/seats.js";
import { dayText } from "./days.js";
import { page, pause } from "./page.js";
import { praise, sharePanel } from "./share.js";

/** @typedef {import("api").Today} Today */
/** @typedef {import("./types.js").Daily} Daily */
/** @typedef {import("api").Comparison} Comparison */

const EXPERT = characterOf("expert");

/**
 * @param {import("../types.js").Game} game
 * @param {string | null} table An ended try, which may be an earlier day's. Null for today's.
 * @returns {import("../types.js").Screen}
 */
export function dailyScreen(game, table) {
  /** @type {{today: Today, comparison: Comparison | null} | null} */
  let shown = null;
  /** @type {string | null} */
  let problem = null;
  /** @type {string | null} */
  let expertsProblem = null;
  let visit = 0;
  // The server refuses to name a day for a game without one, so nothing is drawn then.
  const daily = /** @type {Daily} */ (game.daily);

  async function load() {
    const mine = ++visit;
    try {
      /** @type {Today} */
      const today = await request("GET", `today/${game.name}`);
      const ended = table ?? (today.status === "playing" ? null : today.table);
      while (mine === visit) {
        const comparison = ended ? await request("GET", `tables/${ended}/comparison`) : null;
        [shown, problem, expertsProblem] = [{ today, comparison }, null, null];
        redraw();
        if (!comparison || comparison.expert) return;
        await pause(1);
      }
    } catch (error) {
      if (shown) expertsProblem = reasonOf(error);
      else problem = reasonOf(error);
      redraw();
    }
  }

  function start() {
    const body = { pace: preferences.pace };
    return goToTable(`today/${game.name}`, body).catch(complain);
  }

  /** A tab that was left open overnight must not show yesterday. */
  const refresh = () => document.hidden || load();

  /** @param {Today} today */
  function invitation({ day, status, streak }) {
    return [
      h(
        `section.game-card.${game.name}`,
        null,
        h("div.cover", null, cover(game), h("h2", null, t(game.name)), h("span.facts", null, dayText(day))),
        h(
          "ul.terms",
          null,
          h("li", null, icon("people"), t(`${game.name}.daily.same_chance`)),
          h("li", null, icon("flag"), t("today.one_try")),
          h("li", null, icon("bot"), t(`${game.name}.daily.then_expert`)),
        ),
        streak > 0 && h("p.banner", null, t("today.streak.keep", { count: streak })),
        h(
          "div.quick",
          null,
          h("button.button.primary", { onclick: start }, icon("play"), t(status ? "today.resume" : "today.start")),
        ),
      ),
      !status && h("div.extras", null, h("a.chip", { href: `#/learn/${game.name}` }, icon("bulb"), t("today.learn"))),
    ];
  }

  /**
   * @param {import("../types.js").Child} name @param {import("./types.js").Outcome} outcome @param {import("./types.js").Outcome[]} all
   * @param {import("../types.js").Child} link
   */
  function side(name, outcome, all, link) {
    const ending = daily.won(outcome) ? "won" : outcome.over ? "lost" : "given_up";
    const word = outcome.over ? t(`${game.name}.daily.${ending}`) : t("today.given_up");
    return h(
      "section.panel",
      null,
      h("div.row", null, h("div.grow", null, h("h3", null, name), h(`b.ending.${ending}`, null, word)), link),
      daily.account(outcome, all),
    );
  }

  /** @param {Today} today @param {Comparison} comparison */
  function result(today, comparison) {
    const { day, yours, expert } = comparison;
    const all = expert ? [yours, expert] : [yours];
    const streak = day === today.day ? today.streak : 0;
    const waiting = expertsProblem
      ? [h("p", null, expertsProblem), h("button.chip", { onclick: load }, t("today.try_again"))]
      : [h("div.spinner"), h("p.muted", null, t("today.expert_plays"))];
    return [
      h(
        "div.headline",
        null,
        h("p.muted", null, `${t(game.name)} · ${dayText(day)}`),
        h("h2", { "aria-live": "polite" }, verdict(game.name, daily, comparison)),
        streak > 1 && h("p", null, t("today.streak", { count: streak })),
      ),
      h(
        "div.duel",
        null,
        side(
          t("you"),
          yours,
          all,
          h("a.chip", { href: `#/t/${yours.table}/review` }, icon("graph"), t("coach.review")),
        ),
        expert
          ? side(
              [h("span.avatar.seat-1", null, face(EXPERT)), t("today.expert", { name: characterName(EXPERT) })],
              expert,
              all,
              h("a.chip", { href: `#/t/${expert.table}/replay` }, icon("play"), t("today.watch")),
            )
          : h("section.panel.waiting", { role: "status" }, waiting),
      ),
      daily.legend(),
      day === today.day && clubs.length > 0 && h("div.extras", null, clubs.map(rankingLink)),
      yours.over && sharePanel(game.name, daily, comparison, streak),
      day === today.day
        ? h(
            "div.headline",
            null,
            h("p.muted", null, t("today.next", { time: timeUntil(today.ends) })),
            h("button.chip", { onclick: () => playNow(game) }, icon("play"), t("today.ordinary")),
          )
        : h("div.extras", null, h("a.chip", { href: `#/today/${game.name}` }, icon("next"), t("today.title"))),
    ];
  }

  document.addEventListener("visibilitychange", refresh);
  load();
  return {
    render() {
      if (!shown) return placeholder(problem);
      const { today, comparison } = shown;
      return page(t("today.title"), comparison ? result(today, comparison) : invitation(today));
    },
    title: () => `${t("today.title")} · Getaway`,
    close() {
      visit++;
      document.removeEventListener("visibilitychange", refresh);
    },
  };
}

/** @param {string} game @param {Daily} daily @param {Comparison} comparison */
function verdict(game, daily, { yours, expert }) {
  if (!yours.over) return t("today.given_up");
  if (!expert) return t(`${game}.daily.${daily.won(yours) ? "won" : "lost"}`);
  return praise(daily, yours, expert) ?? daily.behind(yours, expert);
}

/** @param {import("api").MyClub} club */
const rankingLink = ({ id, name }) =>
  h("a.chip.wraps", { href: `#/c/${id}` }, icon("people"), t("clubs.today", { name: isolated(name) }));

/** "in 5 hours" @param {string} moment */
function timeUntil(moment) {
  const format = new Intl.RelativeTimeFormat(document.documentElement.lang);
  const minutes = Math.max(1, Math.ceil((Date.parse(moment) - Date.now()) / 60_000));
  return minutes < 90 ? format.format(minutes, "minute") : format.format(Math.round(minutes / 60), "hour");
}
