// As much of a browser as the page's store needs, so that it can be tested in Node alone.

/** Keys are its own properties, as in a browser. */
class LocalStorage {
  #quota = Infinity;

  /** @param {string} key */
  getItem(key) {
    return Object.hasOwn(this, key) ? Reflect.get(this, key) : null;
  }

  /** @param {string} key @param {string} text */
  setItem(key, text) {
    if (sizeOf({ ...this, [key]: text }) > this.#quota) throw new Error("QuotaExceededError");
    Reflect.set(this, key, text);
  }

  /** @param {string} key */
  removeItem(key) {
    Reflect.deleteProperty(this, key);
  }

  /** @param {number} room */
  leaveRoom(room) {
    this.#quota = sizeOf(this) + room;
  }
}

/** @param {object} values */
const sizeOf = (values) => Object.entries(values).flat().join("").length;

const ignore = () => {};
Object.assign(globalThis, {
  addEventListener: ignore,
  matchMedia: () => ({ matches: false }),
  document: { documentElement: { dataset: {} }, createTreeWalker: () => ({ nextNode: ignore }) },
});

Object.defineProperty(globalThis, "navigator", { value: { languages: ["en"] } });

const storage = await import("../../../src/board/assets/store/storage.js");
export const { allGames, describeUnsaved, removeGame, saveGame } =
  await import("../../../src/board/assets/store/library.js");
export const { exportAll, importAll } = await import("../../../src/board/assets/store/backup.js");
const { migrate } = await import("../../../src/board/assets/store/migration.js");
export const { drawsOf, matchedElo, ratingOf, talliesOf } =
  await import("../../../src/board/assets/store/statistics.js");

/** Opens the page in a browser that holds these texts, with nothing left in memory. @param {object} texts */
export function visit(texts, room = Infinity) {
  Object.assign(globalThis, { localStorage: new LocalStorage() });
  storage.namesUnder("").forEach(storage.remove);
  const local = Object.assign(new LocalStorage(), texts);
  local.leaveRoom(room);
  Object.assign(globalThis, { localStorage: local });
  migrate();
  return local;
}
