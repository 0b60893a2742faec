// A seeded random walk of taps and keys. Each is checked against what the screen showed before it.

import assert from "node:assert/strict";
import test from "node:test";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";
import { playing } from "./support/samples.js";
import { timedInput } from "./support/screen.js";

closeBrowserAtEnd();

/** @import { Screen } from "./support/screen.js" */
/** A tap or a key. `check` gets the screen after it, and gives the move that it should have played, if any. @typedef {{ tap?: string, key?: string, isHint?: boolean, check: (after: Screen) => RegExp | void }} Step */

const STEPS = Number(process.env.WALK_STEPS ?? 200);
const SEED = Number(process.env.WALK_SEED ?? 1);
const RESULTS = ["do", "gae", "geol", "yut", "mo", "backdo"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SQUARES = [..."abcdef"].flatMap((file) => [1, 2, 3, 4, 5].map((rank) => file + rank));
const STATIONS = ["h", ...Array.from({ length: 29 }, (_, at) => String(at))];
const TOOL_KEYS = { undo: "u", redo: "r", back: "PageUp", forward: "PageDown", first: "Home", last: "End" };

/** @param {Screen} screen @param {string} role */
const placesOf = ({ roles }, role) => Object.keys(roles).filter((place) => roles[place] === role);
/** @param {Screen} screen */
const isHalfMade = (screen) => placesOf(screen, "removable").length > 0;
/** @param {Screen} screen */
const isOnBoard = ({ focus }) => !["status", "body", "control"].includes(focus);

/** @param {Screen} before @param {string} square @returns {Step["check"]} */
const pressSquare = (before, square) => (after) => {
  const [role, [chosen]] = [before.roles[square], placesOf(before, "chosen")];
  if (role === "open") return new RegExp(`^${square}$`);
  if (role === "removable") return new RegExp(`^..${chosen}x${square}$`);
  if (role === "leap" && isHalfMade(after)) return assert.equal(after.roles[square], "chosen");
  if (role === "target" || role === "leap") return new RegExp(`^${chosen}${square}$`);
  if (!isHalfMade(before))
    assert(placesOf(after, "chosen").every((place) => place === square && role !== "chosen"));
  return assert.equal(after.cursor, before.cursor);
};

/** A move with the result and the piece that are highlighted. @param {Screen} screen */
const shownMove = (screen) =>
  new RegExp(`^${screen.highlighted || "\\w+"}@${placesOf(screen, "chosen")[0] ?? "\\d+"}(-|$)`);

/** @param {Screen} before @param {string} place @returns {Step["check"]} */
const pressStation = (before, place) => (after) => {
  const role = before.roles[place];
  if (role === "target" || (role === "chosen" && before.main === "Move")) return shownMove(before);
  assert.deepEqual(placesOf(after, "chosen"), role ? [place] : []);
  if (role) assert.match(after.highlighted, new RegExp(`^${before.highlighted || "\\w+"}$`));
  return assert.equal(after.cursor, before.cursor);
};

/** @param {Screen} before @returns {Step["check"]} */
const pressMain = (before) => (after) =>
  before.main === "Throw"
    ? /^\w+$/
    : before.main
      ? shownMove(before)
      : assert.equal(after.cursor, before.cursor);

/** @param {Screen} before @param {string} tool @returns {Step["check"]} */
const useTool = (before, tool) => (after) => {
  const change = after.cursor - before.cursor;
  if (!before.tools.includes(tool)) return assert.equal(change, 0);
  if (isHalfMade(before) && (tool === "undo" || tool === "back"))
    return assert(change === 0 && !isHalfMade(after));
  const holds = {
    undo: change < 0,
    redo: change > 0,
    back: change === -1,
    forward: change === 1,
    first: after.cursor === 0,
  };
  assert(Reflect.get(holds, tool) ?? after.cursor === after.moves.length);
  const keepsMode = ["redo", "back", "forward"].includes(tool) && after.cursor < after.moves.length;
  const isTakenBack =
    tool === "undo"
      ? !before.isSideLine && !before.hasEnded
      : keepsMode && before.headline.startsWith("Taken back");
  return assert.equal(after.headline.startsWith("Taken back"), isTakenBack);
};

/** @param {Screen} before @param {keyof typeof ARROWS} key @param {boolean} afterUndo @returns {Step["check"]} */
const useArrow = (before, key, afterUndo) => (after) => {
  const [right, up] = ARROWS[key];
  if (before.focus === "status" && right) return useTool(before, right < 0 ? "back" : "forward")(after);
  if (!isOnBoard(before) && !afterUndo) return assert(Math.abs(after.cursor - before.cursor) <= 1);
  assert(isOnBoard(after));
  assert.deepEqual([after.cursor, after.headline], [before.cursor, before.headline]);
  const next = String.fromCharCode(before.focus.charCodeAt(0) + right) + (Number(before.focus[1]) + up);
  if (SQUARES.includes(before.focus)) assert.equal(after.focus, SQUARES.includes(next) ? next : before.focus);
};

/** @param {Screen} before @returns {Step["check"]} */
const askHint = (before) => (after) => {
  assert(isOnBoard(after));
  const [, removal] = /Hint: remove (..)\./.exec(after.detail) ?? [];
  assert.equal(after.roles[removal] === "removable", isHalfMade(before));
  if (before.main)
    assert.equal(/Hint: .*? with ([\w-]+)/.exec(after.detail)?.[1].replace("-", ""), after.highlighted);
};

/**
 * @param {Screen} screen
 * @param {boolean} isYut
 * @param {boolean} afterUndo
 * @param {<T>(choices: T[]) => T} pick
 * @returns {Step}
 */
function nextStep(screen, isYut, afterUndo, pick) {
  const stays = (/** @type {Screen} */ after) => assert.equal(after.cursor, screen.cursor);
  const press = (/** @type {string} */ place) => (isYut ? pressStation : pressSquare)(screen, place);
  const tap = (/** @type {string} */ place) => ({
    tap: `[data-${isYut ? "place" : "square"}='${place}']`,
    check: press(place),
  });
  const main = { tap: ".yut-main", check: pressMain(screen) };
  const marked = () => {
    const urgent = ["removable", "leap", "forced", "target", "source"]
      .map((role) => placesOf(screen, role))
      .find(({ length }) => length);
    return urgent ? tap(pick(urgent)) : isYut ? main : tap(pick([...screen.pieces, pick(SQUARES)]));
  };
  const tool = () => {
    const [name, key] = pick([...Object.entries(TOOL_KEYS), ["last", "End"]]);
    return { ...pick([{ tap: `[data-tool=${name}]` }, { key }]), check: useTool(screen, name) };
  };
  const arrow = () => {
    const key = /** @type {keyof typeof ARROWS} */ (pick(Object.keys(ARROWS)));
    return { key, check: useArrow(screen, key, afterUndo) };
  };
  const enter = () => ({
    key: pick(["Enter", " "]),
    check: isOnBoard(screen) && screen.focus !== "main" ? press(screen.focus) : isYut ? main.check : stays,
  });
  const result = () => {
    const name = pick([...screen.usable, pick(RESULTS)]);
    const isUsable = screen.usable.includes(name);
    const how =
      isUsable && pick([true, false])
        ? { tap: `[data-result=${name}]` }
        : { key: String(RESULTS.indexOf(name) + 1) };
    return {
      ...how,
      check: (/** @type {Screen} */ after) =>
        assert.equal(after.highlighted, isUsable ? name : screen.highlighted),
    };
  };
  const hint = () => ({
    ...pick([{ tap: "[data-tool=hint]" }, { key: "h" }]),
    isHint: true,
    check: askHint(screen),
  });
  const anywhere = () => tap(pick(isYut ? STATIONS : SQUARES));
  const escape = () => ({ key: "Escape", check: stays });
  const canHint = screen.tools.includes("hint") && !screen.detail.includes("Hint");
  const rare = [escape, anywhere, ...(canHint ? [hint] : [])];
  const timely = [
    ...(afterUndo ? [arrow, arrow] : []),
    ...(canHint && isHalfMade(screen) ? [hint, hint] : []),
  ];
  /** @type {(() => Step)[]} */
  const kinds = [
    marked,
    marked,
    marked,
    tool,
    tool,
    arrow,
    enter,
    enter,
    pick(rare),
    ...timely,
    ...(isYut ? [result] : []),
  ];
  return pick(kinds)();
}

const GAMES = {
  "yote MandatoryCapture=true": "a1 f5 b2 e4 c1 d5 a3 f3 c3 c4",
  "yut BackDo=true Shortcuts=optional": "yut mo backdo",
};

for (const [rules, opening] of Object.entries(GAMES)) {
  test(`every tap and key does what the screen shows, in ${rules}`, async (t) => {
    const { tab } = await openBoard(t, { storage: playing(rules, opening, { players: ["human", "human"] }) });
    await tab.page.evaluate((state) => {
      const draw = (/** @type {Uint32Array} */ array) =>
        array.fill(2 * (state = (state * 48_271) % 2_147_483_647));
      Object.assign(crypto, { getRandomValues: draw });
    }, SEED + 123_456);
    let state = SEED + 654_321;
    /** @template T @param {T[]} choices */
    const pick = (choices) => choices[(state = (state * 48_271) % 2_147_483_647) % choices.length];
    const input = await timedInput(tab.page);
    let before = await input.look();
    let [game, afterUndo, played] = [before.moves, false, 0];

    for (let at = 0; at < STEPS; at++) {
      const { tap, key = "", isHint, check } = nextStep(before, rules.startsWith("yut"), afterUndo, pick);
      await (tap ? input.tap(tap) : input.key(key));
      if (isHint) await tab.sees("Hint:", "#detail");
      const after = await input.look();
      after.hasEnded ||= before.hasEnded;
      try {
        const move = check(after);
        if (move) assert.equal(after.cursor, before.cursor + 1);
        if (move) assert.match(after.moves[before.cursor], move);
        else assert.deepEqual(after.moves, before.moves);
        if (move && !before.isSideLine && !before.headline.startsWith("Looking back")) {
          assert(!after.isSideLine);
          game = after.moves;
        }
        if (!after.isSideLine) assert.deepEqual(after.moves, game);
        assert.notEqual(after.focus, "body");
        played += Number(Boolean(move));
      } catch (error) {
        t.diagnostic(
          `step ${at}, '${tap ?? key}', from ${JSON.stringify(before)} to ${JSON.stringify(after)}`,
        );
        throw error;
      }
      afterUndo = (key === "u" || tap === "[data-tool=undo]") && after.cursor < before.cursor;
      before = after;
      // Or the walk would stay on its first side line, or in a game that is over.
      if (after.isSideLine && pick([true, false, false, false, false, false])) {
        await input.tap(".lines button");
        [before, afterUndo] = [{ ...(await input.look()), hasEnded: after.hasEnded }, false];
      }
    }
    assert(played > STEPS / 10, `only ${played} moves were played`);
  });
}
