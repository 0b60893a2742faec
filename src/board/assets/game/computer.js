// The engines that choose moves.

import { Engine } from "../engine/engine.js";
import { t } from "../lang/language.js";
import { ceilings, settings } from "../store/settings.js";
import { isLimited, playerNames, TOP_LEVEL } from "./players.js";
import { positionCommand } from "./record.js";

/** @import { Match } from "./match.js" */
/** @import { GameRecord } from "./record.js" */

/**
 * The engine named by `--engine`.
 * @typedef {object} Guest
 * @property {string} name
 * @property {boolean} isNamed Whether that name stands, whatever the engine calls itself.
 * @property {string | null} assist If set, it is told the position and every legal move; if `auto`, only while it declares no `Game`.
 * @property {string} limit Its own words for `go`, or empty.
 * @property {string[] | null} clock Its time and increment in ms. The board keeps no clock, so every move has all of it.
 */

/**
 * A search of the position where `record` ends, with the built-in engine's resources.
 * @param {GameRecord} record
 * @param {number} seed
 * @param {Record<string, string | number | boolean>} options
 */
export function searchOf(record, seed, options = {}) {
  const [Threads, Hash] = [
    Math.min(settings.threads, ceilings.threads),
    Math.min(settings.hash, ceilings.hash),
  ];
  return {
    rules: record.rules,
    position: positionCommand(record),
    options: { Seed: seed, Threads, Hash, ...options },
  };
}

/** The search of a limited player. Its engine may have played another before. @param {Match} match */
function limitedSearch(match) {
  const player = match.playerAt();
  const [Level, Elo] = typeof player === "number" ? [player, -1] : [TOP_LEVEL, match.elo ?? 0];
  return searchOf(match.record(), match.seed, { Level, Elo, Style: match.style });
}

export class Computer {
  #builtin = new Engine("builtin", "player");
  #expert = new Engine("expert", "expert");
  #guest = new Engine("guest", "guest");
  #guestConfig;

  /** @param {Guest | null} guest */
  constructor(guest) {
    this.#guestConfig = guest;
  }

  get guestName() {
    return this.#guestConfig && ((!this.#guestConfig.isNamed && this.#guest.name) || this.#guestConfig.name);
  }

  /** Who sits at each seat, in words. @param {Match} match */
  names(match) {
    return match.source?.names ?? playerNames(match, this.guestName);
  }

  /** The move of the engine whose turn it is. @param {Match} match @param {AbortSignal} signal */
  async move(match, signal) {
    const { frame, seed, rules } = match;
    const player = match.playerAt();
    const movetime = settings.moveTime;
    if (isLimited(player)) {
      if (frame.moves.length === 1) return frame.moves[0];
      return (await this.#builtin.search({ ...limitedSearch(match), movetime }, signal)).move;
    }
    // A finished game keeps a guest that has gone, and a side line may ask for its move.
    if (player !== "guest" || !this.#guestConfig) return this.advise(match, frame.moves, movetime, signal);
    const { assist: mode, clock } = this.#guestConfig;
    const assist = mode === "auto" ? !this.#guest.declared.has("Game") : mode;
    const clocks = clock
      ? match.players.map((_, seat) => `p${seat + 1}time ${clock[0]} p${seat + 1}inc ${clock[1]}`)
      : [];
    const limit = [...clocks, this.#guestConfig.limit].join(" ").trim() || undefined;
    const position = positionCommand(assist ? { rules, start: frame.fen, moves: [] } : match.record());
    const only = assist ? frame.moves : undefined;
    const search = { rules, position, options: { Seed: seed }, movetime, limit, only };
    const { move } = await this.#guest.search(search, signal);
    if (!frame.moves.includes(move)) throw new Error(t.causes.illegalChoice(this.guestName ?? "", move));
    return move;
  }

  /** Whether the engine whose turn it is would `play`, offer a `draw` or `resign`. @param {Match} match @param {AbortSignal} signal */
  async advice(match, signal) {
    const player = match.playerAt();
    if (player === "guest") return "play";
    if (isLimited(player)) return this.#builtin.advice(limitedSearch(match), signal);
    return this.#expert.advice(searchOf(match.record(), match.seed), signal);
  }

  /**
   * The best move at full strength.
   * @param {Match} match
   * @param {string[]} among
   * @param {number} movetime
   * @param {AbortSignal} signal
   */
  async advise(match, among, movetime, signal) {
    if (among.length === 1) return among[0];
    const search = searchOf(match.record(), match.seed);
    const only = among.length < match.frame.moves.length ? among : undefined;
    return (await this.#expert.search({ ...search, movetime, only }, signal)).move;
  }
}
