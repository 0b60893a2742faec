// Where a tab saves its games. Each open tab holds a slot of its own, so tabs never write over each other.
// A reload keeps the slot, and a new tab takes the free one that was last played in.

import { isPlayer } from "../game/players.js";
import { attempt, isCount, load, namesUnder, save, setAside } from "./storage.js";

/** @import { SavedGame } from "../game/match.js" */

const TAB_KEY = "yote-board.slot";
/** How long the page that a reload replaces may take to let go, in ms. */
const HANDOVER = 1000;

export class Slot {
  #number;

  /** @param {number} number */
  constructor(number) {
    this.#number = number;
  }

  static async claim() {
    const own = attempt(() => sessionStorage.getItem(TAB_KEY));
    if (own && (await hold(Number(own), { signal: AbortSignal.timeout(HANDOVER) })))
      return new Slot(Number(own));
    const used = namesUnder("slot.")
      .map((name) => Number(name.split(".")[1]))
      .filter(isCount);
    const candidates = used.sort((a, b) => new Slot(b).#header().savedAt - new Slot(a).#header().savedAt);
    for (let unused = Math.max(0, ...used) + 1; ;) {
      const number = candidates.shift() ?? unused++;
      if (!(await hold(number, { ifAvailable: true }))) continue;
      attempt(() => sessionStorage.setItem(TAB_KEY, String(number)));
      return new Slot(number);
    }
  }

  /** The kind of game that was last on show. */
  get current() {
    return this.#header().current;
  }

  /** @param {string} kind */
  load(kind) {
    return load(`game.${this.#number}.${kind}`, "saved game", isSavedGame);
  }

  /** @param {string} kind @param {SavedGame} game */
  save(kind, game) {
    save(`game.${this.#number}.${kind}`, { ...game, moves: game.moves.join(" ") });
    // A tab that was only opened must not come before one that was played in.
    const savedAt = game.moves.length > 0 ? Date.now() : this.#header().savedAt;
    save(`slot.${this.#number}`, { current: kind, savedAt });
  }

  /** @param {string} kind @param {string} why */
  setAside(kind, why) {
    setAside(`game.${this.#number}.${kind}`, "saved game", why);
  }

  #header() {
    return load(`slot.${this.#number}`, "note of the last game", isHeader) ?? { current: "", savedAt: 0 };
  }
}

/** Takes a lock for as long as the page lives. @param {number} slot @param {LockOptions} options @returns {Promise<boolean>} */
function hold(slot, options) {
  return new Promise((resolve) => {
    const keep = (/** @type {Lock | null} */ lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    // Where locks are denied, storage is too, and there is nothing to guard.
    navigator.locks
      .request(`${TAB_KEY}.${slot}`, options, keep)
      .catch((error) => resolve(error.name === "SecurityError"));
  });
}

/** @param {any} value @returns {value is { current: string, savedAt: number }} */
function isHeader(value) {
  return typeof value.current === "string" && isCount(value.savedAt);
}

/** @param {any} value @returns {value is Omit<SavedGame, "moves"> & { moves: string }} */
function isSavedGame(value) {
  return (
    [value.rules, value.start, value.moves].every((text) => typeof text === "string") &&
    [value.seed, value.cursor, value.elapsed].every(isCount) &&
    [value.assisted, value.counted].every((flag) => typeof flag === "boolean") &&
    Array.isArray(value.players) &&
    value.players.every(isPlayer)
  );
}
