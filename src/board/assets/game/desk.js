// The games that this tab has going, one of each kind: starting, restoring and saving them.

import { Refusal } from "../engine/connection.js";
import { randomBelow } from "../engine/referee.js";
import { countGame } from "../store/statistics.js";
import { words } from "../text.js";
import { toast } from "../ui/toast.js";
import { KINDS } from "./kinds.js";
import { Match } from "./match.js";
import { NAMED_LEVELS, TOP_LEVEL } from "./players.js";
import { parseRules, START } from "./record.js";

/** @import { Referee } from "../engine/referee.js" */
/** @import { Slot } from "../store/slot.js" */
/** @import { Kind } from "./kinds.js" */
/** @import { Source } from "./match.js" */
/** @import { Player } from "./players.js" */
/** @import { GameRecord } from "./record.js" */

export class Desk {
  /** @type {Map<Kind, Match>} */
  #matches = new Map();
  #referee;
  #slot;
  #hasGuest;

  /** @param {Referee} referee @param {Slot} slot @param {boolean} hasGuest */
  constructor(referee, slot, hasGuest) {
    this.#referee = referee;
    this.#slot = slot;
    this.#hasGuest = hasGuest;
  }

  /** The kind that was last played here. */
  get currentKind() {
    return KINDS.find(({ id }) => id === this.#slot.current) ?? KINDS[0];
  }

  /** @returns {Player} */
  get defaultOpponent() {
    return this.#hasGuest ? "guest" : NAMED_LEVELS.Easy;
  }

  /** The game of this kind that is under way, or else a new one against the computer. @param {Kind} kind */
  async matchOf(kind) {
    const match = this.#matches.get(kind) ?? (await this.#restore(kind));
    return match ?? this.create({ rules: kind.id, start: START, moves: [] }, ["human", this.defaultOpponent]);
  }

  /** The game of this kind that was last on show, if any. @param {Kind} kind */
  held(kind) {
    return this.#matches.get(kind);
  }

  /** @param {GameRecord} record @param {Player[]} players */
  async create(record, players) {
    const progress = { seed: randomBelow(2 ** 31), cursor: record.moves.length, elapsed: 0, assisted: false };
    // A game taken over in the middle is not the person's own.
    const saved = { ...record, ...progress, players, counted: record.moves.length > 0 };
    return new Match(saved, await this.#referee.replay(record));
  }

  /** A game to look at. It is not saved, and takes no game's place. @param {GameRecord} record @param {Source} source */
  async visit(record, source) {
    return Object.assign(await this.create(record, []), { source });
  }

  /** @param {Match} match */
  keep(match) {
    if (match.source) return;
    this.#matches.set(match.kind, match);
    countGame(match);
    this.#slot.save(match.kind.id, match.toSaved());
  }

  /** @param {Kind} kind */
  async #restore(kind) {
    const stored = this.#slot.load(kind.id);
    if (!stored) return null;
    const saved = { ...stored, moves: words(stored.moves) };
    try {
      if (!Object.hasOwn(kind.variants, parseRules(saved.rules).game))
        throw new Refusal("it is of another game");
      const match = new Match(saved, await this.#referee.replay(saved));
      if (match.players.length !== match.seats || match.cursor > match.plies)
        throw new Refusal("it is damaged");
      this.#seatGuest(match);
      return match;
    } catch (error) {
      // An engine that fails is no fault of the save.
      if (!(error instanceof Refusal)) throw error;
      this.#slot.setAside(kind.id, error.message);
      return null;
    }
  }

  /** The server may have been restarted with or without `--engine`. @param {Match} match */
  #seatGuest(match) {
    if (this.#hasGuest === match.players.includes("guest")) return;
    if (!this.#hasGuest) {
      match.players = match.players.map((player) => (player === "guest" ? TOP_LEVEL : player));
      toast(`The other engine is gone, so level ${TOP_LEVEL} has taken its seat.`);
    } else if (match.plies === 0) {
      match.players = match.players.map((player) => (player === "human" ? player : "guest"));
    } else {
      toast("Your saved game keeps its players. Start a new game to meet the other engine.");
    }
  }
}
