/** The waiting room of an online table. */

import { notificationOffer } from "../app/notifications.js";
import { challengedName, clubPanel, homeOf, unanswered } from "../club/at-table.js";
import { GAMES } from "../games.js";
import { enter, requestId, server } from "../lib/api.js";
import { dropdown, nameInput, submitting } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { closeDialog, complain, confirmFirst, openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { introduce, rememberPeople } from "../me/people.js";
import { banner, chip } from "../table/banner.js";
import { chatPanel } from "../table/chat.js";
import { placeholder } from "../table/frame.js";
import { invitation } from "../table/links.js";
import { hostIsAway, presence } from "../table/presence.js";
import { avatar, hasVisitor } from "../table/seats.js";
import { variationsPanel } from "../variations/notice.js";
import { rememberRules } from "../variations/rules.js";
import { waysOf } from "../variations/words.js";
import { botOptions, gameChoices, moveTimeChoice, ownSetAt, playersChoice, realDiceNote, seatNote } from "./choices.js";
import { cover } from "./cover.js";
import { showRules } from "./rules.js";
import { nameForm } from "./setup.js";

/** @typedef {import("../table/live.js").LiveTable} LiveTable */
/** @typedef {import("./choices.js").Change} Change */

/** @param {LiveTable} table @param {() => void} onJoined @param {import("../types.js").Child} banners */
export function lobby(table, onJoined, banners) {
  const { club, you, seats, settings, status, spectators } = table.view;
  if (status === "abandoned") return club?.challenged ? unanswered(table.view) : placeholder(t("end.abandoned"));
  const game = GAMES[table.view.game];
  const open = seats.filter((seat) => seat.kind === "open").length;
  // While a seat is free, the host's invitation comes first.
  const offer = notificationOffer(table.view);
  // Someone who has followed an invitation sees the way to a seat before anything else.
  const isInvited = !club && !you && open > 0;

  const join = submitting((name) => {
    if (you) rememberPeople([name]).catch(complain);
    else introduce(name);
    return enter(`${table.path}/join`, { name, id: requestId() }).then(() => {
      closeDialog();
      onJoined();
    }, complain);
  });
  const addPerson = () =>
    openDialog(
      () => t("lobby.add_person"),
      () => nameForm(join, t("lobby.join"), ""),
    );
  const leave = async () => (await table.change("POST", "/leave")) && location.assign(homeOf(table.view));
  const change = you?.host ? (/** @type {Change} */ body) => configure(table, body) : null;
  const chosen = { ...settings, ...waysOf(table.view), set: ownSetAt(table.view) };

  const invite = () =>
    h("section.panel", { key: "invite" }, h("h2", null, t("home.invite")), invitation(table.view), open > 0 && offer);

  return [
    h(
      "header.bar",
      null,
      iconButton("back", t("back"), { href: homeOf(table.view) }),
      h("h1", null, t("lobby.title", { game: t(game.name) })),
      iconButton("book", t("menu.rules"), { onclick: () => showRules(game, table) }),
    ),
    h(
      "div.page.banners",
      null,
      !isInvited && banners,
      !open && offer,
      hostIsAway(table) &&
        banner(
          "host",
          t("lobby.host_away"),
          chip(t("menu.host"), () => table.change("POST", "/host")),
        ),
    ),
    h(
      "main.page.lobby",
      null,
      club
        ? clubPanel(table.view, onJoined, open > 0 && offer)
        : you
          ? you.host && invite()
          : welcome(game, open ? [nameForm(join, t("lobby.join")), banners] : h("p", null, t("lobby.full"))),
      h(
        "section.panel.seats",
        null,
        h("h2", null, t("lobby.seats")),
        change &&
          spectators > open &&
          seats.length < server.games[game.name].players[1] &&
          h(
            "p.banner",
            null,
            t("lobby.at_the_door", { count: spectators - open }),
            h("button.chip", { onclick: () => change({ players: seats.length + 1 }) }, t("lobby.add_seat")),
          ),
        h(
          "ul.seat-list",
          null,
          seats.map((seat) => seatRow(table, seat)),
        ),
        you &&
          open > 0 &&
          !club?.challenged &&
          h("button.chip", { onclick: addPerson }, icon("plus"), t("lobby.add_person")),
        !change && variationsPanel(table.view),
        playersChoice(game, seats.length, change),
        moveTimeChoice(settings.move_time, change),
        gameChoices(game, chosen, change, (seat, help) => helpSeat(table, seat, help)),
        settings.real_dice && realDiceNote(game),
      ),
      you && h("section.panel", null, h("h2", null, t("chat")), chatPanel(table)),
      !club && you && !you.host && invite(),
      you &&
        h(
          "div.actions.floating",
          null,
          h("button.button", { onclick: leave }, t("menu.leave")),
          h(
            "button.button.primary",
            { disabled: !you.host || open > 0, onclick: () => table.change("POST", "/start") },
            open ? t("lobby.waiting", { count: open }) : t(you.host ? "setup.start" : "lobby.host_starts"),
          ),
        ),
    ),
  ];
}

/** For many guests this is their first sight of the game. @param {import("../types.js").Game} game @param {import("../types.js").Child} wayIn */
function welcome(game, wayIn) {
  const { name } = game;
  return h(
    `section.game-card.welcome.${name}`,
    { key: "join" },
    h("div.cover", null, cover(game), h("h2", null, t("lobby.invited", { game: t(name) }))),
    h("p.muted", null, t(`${name}.pitch`)),
    wayIn,
  );
}

/** @param {LiveTable} table @param {Change} change */
async function configure(table, { rule, ...change }) {
  const body = () => (rule ? { house_rules: { ...table.view.settings.house_rules, ...rule } } : change);
  const done = await table.change("PATCH", "", body);
  if (done && (rule || "preset" in change)) rememberRules(table.view.game, table.view.settings);
}

/** @param {LiveTable} table @param {number} seat @param {{head_start?: number, hints?: boolean}} help */
async function helpSeat(table, seat, help) {
  const done = await table.change("PATCH", `/seats/${seat}`, help);
  // They are meant for that person alone.
  if (done && help.hints && table.view.settings.hints) await table.change("PATCH", "", { hints: null });
}

/** @param {LiveTable} table @param {import("api").Seat} seat */
function seatRow(table, seat) {
  const { you, seats } = table.view;
  const game = GAMES[table.view.game];
  const number = seat.seat;
  const patch = (/** @type {number} */ which, /** @type {object} */ body) =>
    table.change("PATCH", `/seats/${which}`, body);
  const rename = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const name = target.value;
    if (!(await patch(number, { name })) && target.value === name) target.value = seat.name ?? "";
  };
  const who = { name: table.name(number) };
  const free = () => {
    // By then, someone else may be sitting there.
    const agree = () => table.view.seats[number - 1]?.name === seat.name && patch(number, { open: true });
    const text = t(seat.connected ? "lobby.free.connected" : "lobby.free.sure", who);
    confirmFirst(t("lobby.free", who), text, t("lobby.free.yes"), agree);
  };
  const fill = (/** @type {string} */ value) => patch(number, value === "open" ? { open: true } : { bot: value });
  const isOpen = seat.kind === "open";
  const isKept = table.view.club?.kept === number;
  const fillable = you?.host && !hasVisitor(seat) && !isKept;
  const notes = [
    fillable && !isOpen && table.name(number),
    seatNote(game, number, seats.length),
    seat.host && t("lobby.host"),
    isKept && t("clubs.kept"),
    !isOpen && !fillable && presence(seat),
  ];
  const occupant = fillable
    ? dropdown(
        t("player", { seat: number }),
        [["open", t("lobby.open")], ...botOptions(game, seat.bot)],
        seat.bot ?? "open",
        fill,
      )
    : h("b", null, isKept ? challengedName(table.view) : isOpen ? t("lobby.open") : table.name(number));
  const canSit = you && !seat.mine && you.seats.length > 0 && (you.host || !hasVisitor(seat));
  return h(
    "li",
    { key: number },
    isOpen ? h("span.avatar.vacant", { "aria-hidden": true }) : avatar(seats, number),
    h(
      "div.grow",
      null,
      seat.mine
        ? nameInput(t("setup.your_name"), seat.name ?? "", { onchange: rename, placeholder: t("setup.your_name") })
        : occupant,
      h("small", null, notes.filter(Boolean).join(" · ")),
    ),
    canSit &&
      h(
        "button.chip",
        { key: seat.kind, onclick: () => patch(you.seats[0], { move_to: number, id: requestId() }) },
        t(hasVisitor(seat) || isKept ? "lobby.swap" : "lobby.sit"),
      ),
    you?.host && hasVisitor(seat) && !seat.mine && iconButton("close", t("lobby.free", who), { onclick: free }),
  );
}
