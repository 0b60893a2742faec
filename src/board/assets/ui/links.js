// Addresses that hold a position or a game after their `#`, which is never sent to any server.

import { winnerOf } from "../game/match.js";
import { parseEnding, parseRecord } from "../game/record-parser.js";
import { fragmentOf } from "../game/record.js";
import { t } from "../lang/language.js";
import { messageOf } from "../text.js";
import { toast } from "./toast.js";

/** @import { App } from "../app.js" */

/** @param {import("../game/record.js").GameRecord} record @param {import("../game/record.js").Ending} [ending] */
export const linkTo = (record, ending) => new URL(fragmentOf(record, ending), location.href).href;

/** Opens the page's own link now and whenever it changes, and says whether it has opened one. @param {App} app */
export function followLinks(app) {
  const follow = async () => {
    if (location.hash.length < 2) return false;
    try {
      app.show(await visitText(app, location.hash, "shared"), { keepsLink: true });
      return true;
    } catch (error) {
      toast(t.share.badLink(messageOf(error)), { stays: true });
      return false;
    }
  };
  addEventListener("hashchange", () => void follow());
  return follow();
}

/** So that a reload shows the game that is now being played. */
export function dropLink() {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

/** The first legal reading of a text, to look at. @param {App} app @param {string} text @param {"pasted" | "shared"} origin */
export async function visitText(app, text, origin) {
  const errors = [];
  for (const record of parseRecord(text, origin === "pasted" ? app.controller.match.rules : undefined)) {
    const title = () => t.share[origin][record.moves.length > 0 ? "game" : "position"];
    try {
      const match = await app.openGames.visit(record, { title, names: [], ...parseEnding(text) });
      const seats = [winnerOf(match.result), ...(match.source.forfeits ?? []).map(({ seat }) => seat)];
      if (seats.some((seat) => seat >= match.seats)) throw new Error(t.causes.noSuchSeat);
      return match;
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors[0];
}
