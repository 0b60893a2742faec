// One tab of the board, used as a person would use it.

/** Somewhat more than the page takes for a double tap, in ms and in pixels. */
const DOUBLE_TAP = { time: 480, reach: 40 };

export class Tab {
  #lastTap = { x: 0, y: 0, at: 0 };
  #lastPress = 0;

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** Waits until no move is on its way to the board. */
  async settled() {
    await this.page.waitForFunction(() => document.querySelector("#game[data-kind]:not([data-busy])"));
    return this;
  }

  /** Waits for a person's turn or the end of the game, and says whether it is the former. */
  async awaitTurn() {
    const state = await this.page.waitForFunction(() => {
      if (document.querySelector("#game[data-can-act]")) return "turn";
      return document.querySelector(".status:is([data-tone=over], [data-tone=problem])") && "over";
    });
    return (await state.jsonValue()) === "turn";
  }

  /** One tap, which is never so soon after another on the same spot as to be half of a double tap. @param {import("playwright-core").Locator} control */
  async tapOn(control) {
    const { x, y } = await this.#spotOf(control);
    const last = this.#lastTap;
    if (Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.reach)
      await this.page.waitForTimeout(Math.max(0, last.at + DOUBLE_TAP.time - Date.now()));
    await control.click();
    this.#lastTap = { x, y, at: Date.now() };
    await this.settled();
  }

  /** Presses keys in turn, never so fast as to make a double press. @param {string} names With spaces between. */
  async keys(names) {
    for (const key of names.split(" ")) {
      const isPress = key === "Space" || key === "Enter";
      if (isPress)
        await this.page.waitForTimeout(Math.max(0, this.#lastPress + DOUBLE_TAP.time - Date.now()));
      await this.page.keyboard.press(key);
      this.#lastPress = isPress ? Date.now() : 0;
      await this.settled();
    }
  }

  /** Two taps, the second on whatever the first has left there. Their times are given, so a slow machine does not part them. @param {import("playwright-core").Locator} control */
  async doubleTap(control) {
    await this.page.waitForTimeout(DOUBLE_TAP.time);
    const spot = await this.#spotOf(control);
    const session = await this.page.context().newCDPSession(this.page);
    const start = Date.now() / 1000;
    for (const clickCount of [1, 2]) {
      for (const type of /** @type {const} */ (["mousePressed", "mouseReleased"])) {
        const timestamp = start + (clickCount - 1) * 0.2;
        await session.send("Input.dispatchMouseEvent", {
          type,
          ...spot,
          button: "left",
          clickCount,
          timestamp,
        });
      }
      await this.page.waitForTimeout(200);
      await this.settled();
    }
    this.#lastTap = { ...spot, at: Date.now() };
  }

  /** @param {import("playwright-core").Locator} control */
  #spotOf(control) {
    return control.evaluate((element) => {
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Opens a dialog of the top bar, which on a phone is behind Menu. @param {string} name */
  async openDialog(name) {
    if (await this.button("Menu").isVisible()) await this.press("Menu");
    await this.press(name);
  }

  /** Leaves no room in local storage, as another site on the same host might. */
  fillStorage() {
    return this.page.evaluate(() => {
      for (let size = 2 ** 22, text = ""; size >= 1; size /= 2) {
        try {
          localStorage.setItem("filler", text + "x".repeat(size));
          text += "x".repeat(size);
        } catch {
          // Half as much may fit.
        }
      }
    });
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** @param {string} name */
  async press(name) {
    await this.tapOn(this.button(name));
  }

  /** @param {string} name */
  async openPanel(name) {
    await this.tapOn(this.page.getByRole("tab", { name }));
  }

  /** Waits for text to show. @param {string | RegExp} text @param {string} within */
  async sees(text, within = "body") {
    await this.page.locator(within).getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Taps Yote squares. @param {string} squares With spaces between. */
  async tap(squares) {
    for (const square of squares.split(" ")) {
      await this.awaitTurn();
      await this.tapOn(this.page.locator(`[data-square=${square}]`));
    }
    await this.settled();
  }

  /** The Yote squares that match a selector, sorted. @param {string} selector */
  async squares(selector) {
    return (await this.attributes(`.square${selector}`, "data-square")).sort();
  }

  /** @param {string} selector @param {string} name */
  attributes(selector, name) {
    return this.page
      .locator(selector)
      .evaluateAll((all, name) => all.map((element) => element.getAttribute(name) ?? ""), name);
  }

  /** The list of moves. */
  moves() {
    return this.attributes(".moves button", "data-move");
  }

  /** @param {string} title */
  async turnTo(title) {
    await this.press(title);
    await this.page.getByRole("button", { name: title, exact: true, pressed: true }).waitFor();
    await this.settled();
  }

  /** @param {string} mode @param {Record<string, string>} choices The value for each list or box of names, by how its label begins. */
  async newGame(mode, choices = {}) {
    await this.press("New game");
    await this.#start(mode, choices);
  }

  /** Opens a position or a move list. @param {string} text */
  async paste(text) {
    await this.openDialog("Share and paste");
    await this.page.getByLabel("Text to open").fill(text);
    await this.press("Open");
  }

  /** @param {string} text @param {string} mode @param {Record<string, string>} choices */
  async playFrom(text, mode = "Friends", choices = {}) {
    await this.paste(text);
    await this.dialogClosed();
    await this.press("Play from here");
    await this.#start(mode, choices);
  }

  /** @param {string} mode @param {Record<string, string>} choices */
  async #start(mode, choices) {
    const dialog = this.page.getByRole("dialog");
    await this.tapOn(dialog.getByRole("button", { name: mode }));
    await dialog.evaluate((element) => element.querySelector("details")?.setAttribute("open", ""));
    for (const [label, value] of Object.entries(choices)) {
      if (label.startsWith("Names")) await dialog.getByLabel(label).fill(value);
      else await dialog.getByRole("combobox", { name: label }).selectOption(value);
    }
    await this.press("Start");
    await this.dialogClosed();
  }

  async dialogClosed() {
    await this.page.locator("dialog").waitFor({ state: "detached" });
    await this.settled();
  }
}
