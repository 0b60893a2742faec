// A runner's games.csv. Opening it only finds where the rows begin; a row is decoded when it is wanted.

import { t } from "../lang/language.js";
import { words } from "../text.js";
import { winnerOf } from "./match.js";
import { parseForfeits, START } from "./record.js";
import { findGames } from "./search.js";

/** @import { Source } from "./match.js" */
/** @import { GameRecord } from "./record.js" */

const QUOTE = 0x22;
const LINE_FEED = 0x0a;
const decoder = new TextDecoder();

export class GamesFile {
  #bytes;
  /** Where each row begins and ends, the header first. */
  #rows;
  #separator;
  #columns;
  /** What a search looks through, for each game. @type {import("./search.js").Summary[] | null} */
  #summaries = null;
  #language = "";

  /** @param {string} name @param {ArrayBuffer} content */
  constructor(name, content) {
    this.name = name;
    this.#bytes = toUtf8(new Uint8Array(content));
    this.#rows = findRows(this.#bytes);
    const header = this.#rows.length > 0 ? this.#text(0) : "";
    this.#separator = /[,;\t]/.exec(header)?.[0] ?? ",";
    this.#columns = splitRow(header.toLowerCase(), this.#separator);
    const missing = ["rules", "moves"].find((column) => !this.#columns.includes(column));
    if (missing) throw new Error(t.causes.noColumn(missing));
  }

  get length() {
    return this.#rows.length - 1;
  }

  /** @param {number} index From 0. @returns {{ number: string, record: GameRecord, source: Source }} */
  game(index) {
    const cells = splitRow(this.#text(index + 1), this.#separator);
    const cell = (/** @type {string} */ column) => cells[this.#columns.indexOf(column)] ?? "";
    const number = cell("game") || String(index + 1);
    const moves = words(cell("moves").toLowerCase());
    const isCutOff = cells.length < this.#columns.length && this.#rows[index + 1][1] === this.#bytes.length;
    const isTorn =
      isCutOff || cells.length <= this.#columns.indexOf("moves") || moves.length < Number(cell("plies"));
    const forfeits = parseForfeits(cell("forfeits"));
    // The runner puts a mark before a name that a spreadsheet would take for a formula.
    const names = ["p1", "p2", "p3", "p4"].map((seat) => cell(seat).replace(/^'(?=[-=+@])/, ""));
    const ending = isTorn
      ? { isTorn }
      : { result: cell("result").toLowerCase(), reason: cell("reason"), forfeits };
    return {
      number,
      // The last move of a torn row may be half of one.
      record: {
        rules: cell("rules"),
        start: cell("start") || START,
        moves: isTorn ? moves.slice(0, -1) : moves,
      },
      source: { title: () => t.recorded.game(number, this.name), names, ...ending },
    };
  }

  /**
   * The games whose row, or what the list says of it, matches a search.
   * @param {string} query
   * @param {(game: ReturnType<GamesFile["game"]>) => string} describe
   */
  find(query, describe) {
    const all = Array.from({ length: this.length }, (_, index) => index);
    if (query.trim() === "") return all;
    if (this.#language !== t.code) this.#summaries = null;
    this.#language = t.code;
    this.#summaries ??= all.map((index) => {
      const game = this.game(index);
      const { names, result = "", reason = "" } = game.source;
      const text = [game.record.rules, ...names, result, reason, describe(game)].join(" ");
      return {
        number: game.number,
        text,
        names,
        winner: winnerOf(result),
      };
    });
    return findGames(query, this.#summaries);
  }

  /** @param {number} row */
  #text(row) {
    return decoder.decode(this.#bytes.subarray(...this.#rows[row]));
  }
}

/** Spreadsheets may save as UTF-16. @param {Uint8Array} bytes */
function toUtf8(bytes) {
  const encoding = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[(bytes[0] << 8) | bytes[1]];
  return encoding ? new TextEncoder().encode(new TextDecoder(encoding).decode(bytes)) : bytes;
}

/** @param {Uint8Array} bytes */
function findRows(bytes) {
  /** @type {[number, number][]} */
  const rows = [];
  let quoted = false;
  let start = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) quoted = !quoted;
    else if (byte === LINE_FEED && !quoted) {
      if (at - start > 1) rows.push([start, at]);
      start = at + 1;
    }
  }
  if (bytes.length - start > 1) rows.push([start, bytes.length]);
  return rows;
}

/** @param {string} row @param {string} separator */
function splitRow(row, separator) {
  const cells = [""];
  // The odd parts stood between quotation marks; an empty part between two of those was a doubled mark.
  row.split('"').forEach((part, at, parts) => {
    const [first, ...rest] = at % 2 === 1 ? [part] : part.split(separator);
    const isDoubled = at % 2 === 0 && part === "" && at > 0 && at < parts.length - 1;
    cells[cells.length - 1] += isDoubled ? '"' : first;
    cells.push(...rest);
  });
  return cells.map((cell) => cell.trim());
}
