// One tab of the board, used as a person would use it.

export class Tab {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** Waits until no move is on its way to the board. */
  async settled() {
    await this.page.waitForFunction(() => document.querySelector("#stage[data-kind]:not([data-busy])"));
    return this;
  }

  /** Waits for a person's turn or the end of the game, and says whether it is the former. */
  async awaitTurn() {
    const state = await this.page.waitForFunction(() => {
      if (document.querySelector("#stage[data-can-act]")) return "turn";
      return document.querySelector(".status:is([data-tone=over], [data-tone=problem])") && "over";
    });
    return (await state.jsonValue()) === "turn";
  }

  /** @param {string} name */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settled();
  }

  /** @param {string} name */
  async openPanel(name) {
    await this.page.getByRole("tab", { name }).click();
  }

  /** Waits for text to show. @param {string | RegExp} text @param {string} within */
  async sees(text, within = "body") {
    await this.page.locator(within).getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Taps Yote squares. @param {string} squares With spaces between. */
  async tap(squares) {
    for (const square of squares.split(" ")) {
      await this.awaitTurn();
      await this.page.locator(`[data-square=${square}]`).click();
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
    return this.page.locator(".moves button").allTextContents();
  }

  /** @param {"Yote" | "Yut Nori"} title */
  async turnTo(title) {
    await this.press(title);
    await this.page.getByRole("button", { name: title, exact: true, pressed: true }).waitFor();
    await this.settled();
  }

  /** @param {string} mode @param {Record<string, string>} choices The value for each list, by how its label begins. */
  async newGame(mode, choices = {}) {
    await this.press("New game");
    await this.#start(mode, choices);
  }

  /** Opens a position or a move list. @param {string} text */
  async paste(text) {
    await this.press("Copy and paste");
    await this.page.getByLabel("Text to open").fill(text);
    await this.press("Open");
  }

  /** @param {string} text @param {string} mode @param {Record<string, string>} choices */
  async playFrom(text, mode = "Friends", choices = {}) {
    await this.paste(text);
    await this.#dialogClosed();
    await this.press("Play from here");
    await this.#start(mode, choices);
  }

  /** @param {string} mode @param {Record<string, string>} choices */
  async #start(mode, choices) {
    const dialog = this.page.getByRole("dialog");
    await dialog.getByRole("button", { name: mode }).click();
    if ("Pieces each" in choices) await dialog.getByText("House rules").click();
    for (const [label, value] of Object.entries(choices)) {
      await dialog.getByRole("combobox", { name: label }).selectOption(value);
    }
    await this.press("Start");
    await this.#dialogClosed();
  }

  async #dialogClosed() {
    await this.page.locator("dialog").waitFor({ state: "detached" });
    await this.settled();
  }
}
