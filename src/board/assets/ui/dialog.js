// A modal dialog, built when it opens and gone when it closes.

import { html, write } from "../dom.js";
import { messageOf } from "../text.js";
import { iconButton } from "./icons.js";

export class Dialog {
  #error = html("p", { class: "error", role: "alert" });
  #element;

  /** @param {string} title @param {import("../dom.js").Child[]} content */
  constructor(title, ...content) {
    const head = html(
      "header",
      {},
      html("h2", { id: "dialog-title" }, title),
      iconButton("close", "Close", () => this.close()),
    );
    const body = html("div", { class: "dialog-body" }, ...content, this.#error);
    this.#element = html("dialog", { "aria-labelledby": "dialog-title" }, head, body);
    this.#element.addEventListener("close", () => this.#element.remove());
    document.body.append(this.#element);
    this.#element.showModal();
  }

  close() {
    this.#element.close();
    this.#element.remove();
  }

  /**
   * Runs `task`, and shows why if it fails.
   * @template T
   * @param {string} failure How the message begins.
   * @param {() => Promise<T>} task
   */
  async attempt(failure, task) {
    write(this.#error, "");
    try {
      return await task();
    } catch (error) {
      write(this.#error, `${failure}: ${messageOf(error)}.`);
      this.#error.scrollIntoView({ block: "nearest" });
      return undefined;
    }
  }
}
