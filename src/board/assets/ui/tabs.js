// The side panel's tabs.

import { button, html, set } from "../dom.js";

/** @typedef {{ title: () => string, root: HTMLElement }} Panel */

export class Tabs {
  #panels;
  #tabs;
  #changed;

  /** @param {Panel[]} panels @param {() => void} changed */
  constructor(panels, changed) {
    this.#panels = panels;
    this.#changed = changed;
    this.current = panels[0];
    this.#tabs = panels.map((panel, at) => {
      set(panel.root, { id: `panel-${at}`, role: "tabpanel", "aria-labelledby": `tab-${at}` });
      return button(
        { id: `tab-${at}`, role: "tab", "aria-controls": panel.root.id },
        () => this.open(panel),
        panel.title,
      );
    });
    const list = html("div", { role: "tablist" }, ...this.#tabs);
    list.addEventListener("keydown", (event) => this.#walk(event));
    this.root = html("div", { class: "tabs" }, list, ...panels.map(({ root }) => root));
    this.#mark();
  }

  /** @param {Panel} panel */
  open(panel) {
    this.current = panel;
    this.#mark();
    this.#changed();
  }

  #mark() {
    this.#panels.forEach((panel, at) => {
      const isOpen = panel === this.current;
      panel.root.hidden = !isOpen;
      set(this.#tabs[at], { "aria-selected": String(isOpen), tabindex: isOpen ? 0 : -1 });
    });
  }

  /** @param {KeyboardEvent} event */
  #walk(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const at = (this.#panels.indexOf(this.current) + step + this.#panels.length) % this.#panels.length;
    this.open(this.#panels[at]);
    this.#tabs[at].focus();
  }
}
