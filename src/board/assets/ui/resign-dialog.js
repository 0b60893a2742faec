// Giving up the game, or between two people agreeing to a draw.

import { button, html } from "../dom.js";
import { AGREED_DRAW } from "../game/match.js";
import { t } from "../lang/language.js";
import { Dialog } from "./dialog.js";
import { sideOf } from "./endings.js";

/** @param {import("../game/controller.js").GameController} controller */
export function openResign(controller) {
  const { match } = controller;
  if (!match.mayResign) return void new Dialog(t.resign.title, html("p", {}, t.resign.impossible));
  const end = (
    /** @type {string} */ label,
    /** @type {import("../game/match.js").Concession} */ concession,
  ) => {
    const concede = () => {
      dialog.close();
      if (controller.match === match) controller.concede(concession);
    };
    return button({}, concede, label);
  };
  const choices =
    match.soleHuman >= 0
      ? [end(t.resign.confirm, match.resignationOf(match.soleHuman))]
      : [
          ...match.players.map((_, seat) =>
            end(t.resign.seatResigns(sideOf(match, seat)), match.resignationOf(seat)),
          ),
          match.kind.hasDraws && end(t.resign.agree, AGREED_DRAW),
        ];
  const dialog = new Dialog(t.resign.title, html("p", {}, t.resign.question), ...choices);
  dialog.pin(button({ class: "primary" }, () => dialog.close(), t.status.playOn));
}
