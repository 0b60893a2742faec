// Finding games by the words of a search box.

import { t } from "../lang/language.js";
import { words } from "../text.js";

/** What a search looks through. `winner` is a seat, or −1. @typedef {{ number?: string, text: string, names: string[], winner: number }} Summary */

/**
 * The indexes of the games that match every word. A number is only matched whole, and alone it is the game's
 * own, where games have one. The name before `won` must be the winner's.
 * @param {string} query
 * @param {Summary[]} games
 */
export function findGames(query, games) {
  const terms = words(plain(query));
  const { rest, winners } = takeWinner(terms, games);
  const tests = rest.map((term) => {
    const [pattern, isNumber] = [patternOf(term), /^\d+$/.test(term)];
    return (/** @type {Summary} */ { number, text }) =>
      isNumber && number ? number === term : pattern.test(plain(text));
  });
  return [...games.keys()].filter((index) => {
    const game = games[index];
    return (!winners || winners.has(game.names[game.winner])) && tests.every((test) => test(game));
  });
}

/** Takes out the longest run of words before `won` that is a name, or part of one. @param {string[]} terms @param {Summary[]} games */
function takeWinner(terms, games) {
  const end = terms.findIndex((term) => t.results.wonWords.includes(term));
  const names = end > 0 ? [...new Set(games.flatMap((game) => game.names))] : [];
  for (let start = 0; start < end; start++) {
    const phrase = terms.slice(start, end).join(" ");
    const exact = names.filter((name) => plain(name) === phrase);
    const partial = /^\d+$/.test(phrase) ? [] : names.filter((name) => patternOf(phrase).test(plain(name)));
    const winners = new Set(exact.length > 0 ? exact : partial);
    if (winners.size > 0) return { rest: terms.toSpliced(start, end + 1 - start), winners };
  }
  return { rest: terms, winners: null };
}

/** @param {string} term */
function patternOf(term) {
  const literal = term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(
    `${/^\d/.test(term) ? "(?<!\\d)" : ""}${literal}${/\d$/.test(term) ? "(?!\\.?\\d)" : ""}`,
  );
}

/** Without capitals or accents, so that `yote` finds Yoté. @param {string} text */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize()
    .toLowerCase();
