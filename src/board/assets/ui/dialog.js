// A modal dialog, built when it opens and gone when it closes.

import { html, write } from "../dom.js";
import { t } from "../lang/language.js";
import { messageOf } from "../text.js";
import { iconButton } from "./icons.js";

/** Tells of a `change` when a dialog has opened or closed. */
export const dialogs = new EventTarget();

export class Dialog {
  #error = html("p", { class: "error", role: "alert" });
  #element;

  /** @param {string} title @param {import("../dom.js").Child[]} content */
  constructor(title, ...content) {
    const head = html(
      "header",
      {},
      html("h2", { id: "dialog-title" }, title),
      iconButton("close", t.page.close, () => this.close()),
    );
    const body = html("div", { class: "dialog-body" }, ...content);
    // Text alone could not be scrolled by the keyboard.
    if (!body.querySelector("button, select, input")) body.tabIndex = 0;
    this.#element = html("dialog", { "aria-labelledby": "dialog-title" }, head, body, this.#error);
    // `close` comes a moment after Esc, and a key pressed meanwhile would go to the button that opened this.
    this.#element.addEventListener("cancel", ({ target }) => target === this.#element && this.close());
    this.#element.addEventListener("close", () => this.close());
    document.body.append(this.#element);
    this.#element.showModal();
    dialogs.dispatchEvent(new Event("change"));
  }

  /** Puts the main button below the part that scrolls. @param {HTMLElement} control */
  pin(control) {
    this.#element.append(html("footer", {}, control));
    control.focus();
  }

  close() {
    if (!this.#element.isConnected) return;
    this.#element.close();
    this.#element.remove();
    dialogs.dispatchEvent(new Event("change"));
  }

  /**
   * Runs `task`, and shows why if it fails.
   * @template T
   * @param {(cause: string) => string} failure
   * @param {() => Promise<T>} task
   */
  async attempt(failure, task) {
    write(this.#error, "");
    try {
      return await task();
    } catch (error) {
      write(this.#error, failure(messageOf(error)));
      return undefined;
    }
  }
}
