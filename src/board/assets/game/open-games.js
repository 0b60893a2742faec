// The games that this tab has going, one of each kind: starting, restoring and saving them.

import { Refusal } from "../engine/connection.js";
import { randomBelow } from "../engine/referee.js";
import { t } from "../lang/language.js";
import { loadBookmark, saveBookmark } from "../store/bookmark.js";
import { isBlank, loadGame, newId, removeGame, saveGame, setGameAside } from "../store/library.js";
import { outcomeOf } from "../store/outcome.js";
import { matchedElo } from "../store/statistics.js";
import { askToLast } from "../store/storage.js";
import { words } from "../text.js";
import { toast } from "../ui/toast.js";
import { KINDS } from "./kinds.js";
import { Match } from "./match.js";
import { NAMED_LEVELS, TOP_LEVEL } from "./players.js";
import { parseRules, START } from "./record.js";

/** @import { Frame, Referee } from "../engine/referee.js" */
/** @import { Kind } from "./kinds.js" */
/** @import { SavedGame, Source } from "./match.js" */
/** @import { Player } from "./players.js" */
/** @import { GameRecord } from "./record.js" */

export class OpenGames {
  /** @type {Map<Kind, Match>} */
  #matches = new Map();
  /** Each game's moves as this tab last read or wrote them. @type {WeakMap<Match, string>} */
  #seen = new WeakMap();
  #bookmark = loadBookmark();
  #referee;
  #hasGuest;

  /** @param {Referee} referee @param {boolean} hasGuest */
  constructor(referee, hasGuest) {
    this.#referee = referee;
    this.#hasGuest = hasGuest;
  }

  /** The kind that was last played here. */
  get currentKind() {
    return KINDS.find(({ id }) => id === this.#bookmark.kind) ?? KINDS[0];
  }

  /** @returns {Player} */
  get defaultOpponent() {
    return this.#hasGuest ? "guest" : NAMED_LEVELS.easy;
  }

  /** The game of this kind that is under way, or else a new one against the computer. @param {Kind} kind */
  async matchOf(kind) {
    const id = this.#bookmark.games[kind.id];
    const match = id === undefined ? null : await this.open(id);
    return match ?? this.create({ rules: kind.id, start: START, moves: [] }, ["human", this.defaultOpponent]);
  }

  /** The game of this kind that was last on show, if any. @param {Kind} kind */
  held(kind) {
    return this.#matches.get(kind);
  }

  /** The id of the game that a new one of this kind would replace, unless that is blank. @param {Kind} kind */
  replacedBy(kind) {
    const id = this.#bookmark.games[kind.id] ?? "";
    const game = loadGame(id);
    return game && !isBlank(game) ? id : null;
  }

  /** @param {string} id */
  isOpen(id) {
    return Object.values(this.#bookmark.games).includes(id);
  }

  /** Whether another tab has played on in this game. @param {Match} match */
  isBehind(match, stored = loadGame(match.id)) {
    return stored !== null && movesOf(stored) !== this.#seen.get(match);
  }

  /** @param {GameRecord} record @param {Player[]} players @param {string[][]} teams @param {string} [style] */
  async create(record, players, teams = [], style) {
    const { rules, start, moves } = record;
    const place = { lines: [moves.join(" ")], line: 0, cursor: moves.length, takingBack: false };
    const progress = { seed: randomBelow(2 ** 31), elapsed: 0, assisted: false, outcome: null };
    const elo = players.includes("matched") ? matchedElo(parseRules(rules).game) : undefined;
    // A game taken over in the middle is not the person's own.
    const counts = moves.length === 0 && start === START;
    const lines = [await this.#referee.replay(record)];
    return new Match(
      newId(),
      { rules, start, players, teams, style, elo, ...place, ...progress, counts },
      lines,
    );
  }

  /** A game to look at. It is not saved, and takes no game's place. @param {GameRecord} record @param {Source} source */
  async visit(record, source) {
    return Object.assign(await this.create(record, []), { source });
  }

  /** A game of the library, or null if it is gone or had to be set aside. @param {string} id */
  async open(id) {
    const saved = loadGame(id);
    if (!saved) return null;
    try {
      /** @type {Frame[][]} */
      const lines = [];
      for (const moves of saved.lines) {
        lines.push(await this.#referee.replay({ ...saved, moves: words(moves) }, lines));
      }
      const match = new Match(id, saved, lines);
      if (match.players.length !== match.seats || match.cursor > match.plies)
        throw new Refusal(t.causes.damaged);
      this.#seen.set(match, movesOf(saved));
      this.#seatGuest(match);
      return match;
    } catch (error) {
      // An engine that fails is no fault of the save.
      if (!(error instanceof Refusal)) throw error;
      setGameAside(id, error.message);
      return null;
    }
  }

  /** Saves a game, and makes it this tab's game of its kind. The one before it stays in the library. @param {Match} match */
  keep(match) {
    if (match.source) return;
    this.#save(match);
    const { kind } = match;
    const before = this.#bookmark.games[kind.id] ?? match.id;
    const old = before === match.id ? null : loadGame(before);
    if (old && isBlank(old)) removeGame(before);
    this.#matches.set(kind, match);
    this.#bookmark = { kind: kind.id, games: { ...this.#bookmark.games, [kind.id]: match.id } };
    saveBookmark(this.#bookmark);
  }

  /** @param {Match} match */
  #save(match) {
    const stored = loadGame(match.id);
    const moves = movesOf(match.toSaved());
    const hasMoved = moves !== this.#seen.get(match);
    match.assisted ||= stored?.assisted ?? false;
    if (stored && this.isBehind(match, stored)) {
      if (!hasMoved) return saveGame(match.id, { ...stored, assisted: match.assisted });
      // Both tabs have played on, so each keeps a game of its own.
      if (moves !== movesOf(stored)) match.id = newId();
    }
    match.outcome = outcomeOf(match);
    const playedAt = stored && !hasMoved ? stored.playedAt : Date.now();
    saveGame(match.id, { ...match.toSaved(), result: match.gameResult, playedAt });
    this.#seen.set(match, moves);
    if (hasMoved && match.plies > 0) askToLast();
  }

  /** The server may have been restarted with or without `--engine`. @param {Match} match */
  #seatGuest(match) {
    if (this.#hasGuest === match.players.includes("guest") || match.isOver) return;
    if (!this.#hasGuest) {
      match.players = match.players.map((player) => (player === "guest" ? TOP_LEVEL : player));
      // Level 10 has not played the whole game, so a win says nothing about it.
      match.assisted ||= match.plies > 0;
      toast(t.saves.guestGone(TOP_LEVEL));
    } else if (match.plies === 0) {
      match.players = match.players.map((player) => (player === "human" ? player : "guest"));
    } else {
      toast(t.saves.guestWaits);
    }
  }
}

/** A game's lines, and how it was given up. @param {SavedGame} game */
const movesOf = ({ lines, concession }) => [concession?.result, ...lines].join("\n");
