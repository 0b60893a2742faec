// What a person sees of the game, and taps and keys that come at given times however slow the machine is.

/** Runs in the page. Null while a move is on its way to the board. */
function readScreen() {
  if (document.querySelector("#game[data-busy]")) return null;
  const all = (/** @type {string} */ selector) =>
    /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]).filter((element) =>
      element.checkVisibility(),
    );
  const text = (/** @type {string} */ selector) => all(selector).at(0)?.textContent ?? "";
  const placeOf = (/** @type {HTMLElement} */ { dataset }) => dataset.square ?? dataset.place ?? "";
  const results = (/** @type {string} */ state) =>
    all(`.chip${state}`).map(({ dataset }) => dataset.result ?? "");
  const active = /** @type {HTMLElement} */ (document.activeElement);
  const roles = all(".board [data-role], .board [data-open]").map((element) => [
    placeOf(element),
    element.dataset.role ?? "open",
  ]);
  return {
    headline: text("#headline"),
    detail: text("#detail"),
    moves: all(".moves button").map(({ dataset }) => dataset.move ?? ""),
    cursor: parseInt(text("#counter")),
    isSideLine: text(".lines [aria-pressed=true]").startsWith("Side line"),
    hasEnded: all(".status[data-tone=over]").length > 0 && !text("#headline").startsWith("Side line"),
    /** @type {Record<string, string | undefined>} */
    roles: Object.fromEntries(roles),
    pieces: all(".square[data-owner], .station:has(.stack)").map(placeOf),
    usable: results(":not([aria-disabled=true])"),
    highlighted: results("[aria-pressed=true]").join(),
    tools: all(".toolbar [aria-disabled=false]").map(({ dataset }) => dataset.tool),
    main: text(".yut-main[aria-disabled=false]"),
    /** A place on the board, `main`, `status`, `body`, or `control` for any other. */
    focus:
      placeOf(active) ||
      (active.matches(".yut-main")
        ? "main"
        : active.matches(".status")
          ? "status"
          : active === document.body
            ? "body"
            : "control"),
  };
}

/** @typedef {NonNullable<ReturnType<typeof readScreen>>} Screen */

/** @type {Record<string, object>} */
const KEYS = {
  Enter: { text: "\r", windowsVirtualKeyCode: 13 },
  " ": { text: " ", code: "Space", windowsVirtualKeyCode: 32 },
};

/** @param {import("playwright-core").Page} page */
export async function timedInput(page) {
  const session = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  return {
    /** @returns {Promise<Screen>} */
    look: async () =>
      (await page.evaluate(readScreen)) ??
      /** @type {Screen} */ (await (await page.waitForFunction(readScreen)).jsonValue()),

    /** @param {string} selector @param {number} delay Seconds since the last tap or key. */
    async tap(selector, delay = 1) {
      const spot = await page.evaluate((selector) => {
        const { x, y, width, height } =
          document.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();
        return { x: x + width / 2, y: y + height / 2 };
      }, selector);
      timestamp += delay;
      for (const type of /** @type {const} */ (["mousePressed", "mouseReleased"]))
        await session.send("Input.dispatchMouseEvent", {
          type,
          ...spot,
          button: "left",
          clickCount: 1,
          timestamp,
        });
    },

    /** @param {string} key @param {number} delay */
    async key(key, delay = 1) {
      timestamp += delay;
      await session.send("Input.dispatchKeyEvent", { type: "keyDown", key, timestamp, ...KEYS[key] });
      await session.send("Input.dispatchKeyEvent", { type: "keyUp", key, timestamp, ...KEYS[key], text: "" });
    },
  };
}
