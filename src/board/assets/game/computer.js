// The engines that choose moves.

import { Engine } from "../engine/engine.js";
import { settings } from "../store/settings.js";
import { levelName, TOP_LEVEL } from "./players.js";
import { positionCommand } from "./record.js";

/** @import { Match } from "./match.js" */

/** A search of the position after `ply` moves, with the built-in engine's resources. @param {Match} match */
export function searchOf(match, ply = match.cursor) {
  return {
    rules: match.rules,
    position: positionCommand(match.record(ply)),
    options: { Seed: match.seed, Threads: settings.threads, Hash: settings.hash },
  };
}

export class Computer {
  #builtin = new Engine("builtin", "player");
  #guest = new Engine("guest", "guest");
  #guestFile;

  /** @param {string | null} guestFile The guest's name until it gives one; null when there is no guest. */
  constructor(guestFile) {
    this.#guestFile = guestFile;
  }

  get guestName() {
    return this.#guestFile === null ? null : this.#guest.name || this.#guestFile;
  }

  /** Who sits at each seat, in words. @param {Match} match */
  names(match) {
    const names = match.players.map((player, seat) => {
      if (player === "human") return match.soleHuman === seat ? "You" : `Player ${seat + 1}`;
      return player === "guest" ? (this.guestName ?? "") : `${levelName(player)} computer`;
    });
    return match.source?.names ?? names;
  }

  /** The move of the engine whose turn it is. @param {Match} match @param {AbortSignal} signal */
  async move(match, signal) {
    const { frame } = match;
    const player = match.playerAt();
    const search = { ...searchOf(match), movetime: settings.moveTime };
    if (typeof player === "number") {
      if (frame.moves.length === 1) return frame.moves[0];
      return (
        await this.#builtin.search({ ...search, options: { ...search.options, Level: player } }, signal)
      ).move;
    }
    const { move } = await this.#guest.search({ ...search, options: { Seed: match.seed } }, signal);
    if (!frame.moves.includes(move))
      throw new Error(`${this.guestName} chose '${move}', which is not legal here`);
    return move;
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
    const search = searchOf(match);
    const only = among.length < match.frame.moves.length ? among : undefined;
    const options = { ...search.options, Level: TOP_LEVEL };
    return (await this.#builtin.search({ ...search, options, movetime, only }, signal)).move;
  }
}
