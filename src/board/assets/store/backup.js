// Everything that is stored, as one file: to keep, or to take to another browser.

import { t } from "../lang/language.js";
import {
  addGame,
  allGames,
  GAME,
  GAME_PREFIX,
  isBlank,
  isSaved,
  OUTCOME,
  OUTCOME_PREFIX,
} from "./library.js";
import { fromOldGame, isOldGame, OLD_GAME, OLD_TOTALS, OLD_TOTALS_NAME } from "./migration.js";
import { adoptSettings } from "./settings.js";
import { isOfFormat, loadText, namesUnder, PREFIX, save } from "./storage.js";
import { addTotals, TOTALS, TOTALS_NAME } from "./totals.js";

export function exportAll() {
  const games = allGames().map(({ id }) => GAME_PREFIX + id);
  const rest = [OUTCOME_PREFIX, TOTALS_NAME, "settings"].flatMap(namesUnder);
  const entries = [...games, ...rest].map((name) => `${JSON.stringify(PREFIX + name)}: ${loadText(name)}`);
  return `{\n${entries.join(",\n")}\n}\n`;
}

/** Adds what an exported file holds, replaces nothing, and says what became of its games. @param {string} text */
export function importAll(text) {
  const entries = Object.entries(parse(text) ?? {}).filter(([key]) => key.startsWith(PREFIX));
  if (entries.length === 0) throw new Error(t.causes.notExport);
  if (entries.some(([, value]) => value?.version > GAME.version)) throw new Error(t.causes.newer);
  const values = new Map(entries.map(([key, value]) => [key.slice(PREFIX.length), value]));
  const games = [...values].filter(([name]) => name.startsWith(GAME_PREFIX) || isOldGame(name));
  const sound = games.flatMap(([name, value]) => {
    if (isOldGame(name)) return isOfFormat(OLD_GAME, value) ? [fromOldGame(name, value)] : [];
    return isOfFormat(GAME, value) ? [{ id: name.slice(GAME_PREFIX.length), game: value }] : [];
  });

  const [totals, oldTotals] = [values.get(TOTALS_NAME), values.get(OLD_TOTALS_NAME)];
  if (isOfFormat(TOTALS, totals)) for (const browser of totals.browsers) addTotals(browser);
  if (isOfFormat(OLD_TOTALS, oldTotals))
    addTotals({ games: oldTotals.games, seeds: sound.map(({ game }) => game.seed) });
  adoptSettings(values.get("settings"));
  for (const [name, value] of values) {
    const isOutcome = name.startsWith(OUTCOME_PREFIX) && isOfFormat(OUTCOME, value);
    if (isOutcome && loadText(name) === null) save(name, OUTCOME, value);
  }

  const here = allGames();
  const taken = sound.filter(({ game }) => !isBlank(game)).map((entry) => addGame(entry, here));
  const saved = taken.filter(({ id }) => isSaved(id));
  const added = saved.filter(({ isNew }) => isNew).length;
  return {
    added,
    known: saved.length - added,
    unsaved: taken.length - saved.length,
    damaged: games.length - sound.length,
  };
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(t.causes.cutShort, { cause });
  }
}
