// What is wrong with the screen on show. Both functions run in the page.

/** What is off the screen, cut off, covered or too small. @param {string} essentials What must be on the first screen. */
export function faultsOfLayout(essentials) {
  const root = document.querySelector("dialog") ?? document.body;
  const isShown = (/** @type {Element} */ element) =>
    element.checkVisibility() &&
    !element.closest("#skip, .seat-colour, [data-seats]:not([data-seats='2']) .tally");
  const shown = (/** @type {string} */ selector) => [...root.querySelectorAll(selector)].filter(isShown);
  const faults = document.documentElement.scrollWidth > screen.width ? ["the page scrolls sideways"] : [];
  const note = (/** @type {Element} */ element, /** @type {string} */ fault) =>
    faults.push(`${element.ariaLabel ?? element.textContent?.slice(0, 80)}: ${fault}`);
  for (const element of shown(essentials)) {
    const { top, left, right, bottom } = element.getBoundingClientRect();
    const room = Math.min(top, left, screen.width - right, screen.height - bottom);
    if (room < -0.5) note(element, `${-room} off screen`);
  }
  for (const element of shown("button, select, input, summary")) {
    const target = (element.matches(".library input") && element.closest("label")) || element;
    const { x, y, width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) note(element, `${width} by ${height}`);
    const above = document.elementFromPoint(x + width / 2, y + height / 2);
    if (above && element.closest("#screen") && !element.contains(above)) note(element, "covered");
  }
  for (const element of shown(".dialog-body, [role=tabpanel]"))
    if (element.scrollWidth > element.clientWidth + 1) note(element, "scrolls sideways");

  // Every text lies within each box around it that has an edge. A team's list of names may be of any length.
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { currentNode: node } = walker;
    const parent = node.parentElement;
    if (!parent || !isShown(parent) || parent.closest(".board, textarea, select, [data-team]")) continue;
    const range = new Range();
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    for (let box = /** @type {Element | null} */ (parent); box && text.width > 0; box = box.parentElement) {
      const { overflowY } = getComputedStyle(box);
      if (overflowY !== "hidden" && !box.matches("button, .seat, .seat-who, .status, .toast, th, td"))
        continue;
      const { left, right, bottom } = box.getBoundingClientRect();
      // A font's box may be taller than its line.
      const isCut = left - text.left > 1 || text.right - right > 1 || text.bottom - bottom > 4;
      if (isCut && right > left) note(parent, "cut off");
    }
    if (parent.matches(".seat-name")) {
      for (const { 0: word, index } of (node.textContent ?? "").matchAll(/\S+/g)) {
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        if (range.getClientRects().length > 1) note(parent, "a word is broken");
      }
    }
  }

  const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  for (const field of shown("select, input[placeholder]")) {
    const { fontSize, fontFamily, paddingLeft } = getComputedStyle(field);
    const isList = field instanceof HTMLSelectElement;
    const room = field.clientWidth - 2 * parseFloat(paddingLeft) - (isList ? 16 : 0);
    pen.font = `${fontSize} ${fontFamily}`;
    for (const text of isList
      ? [...field.options].map(({ text }) => text)
      : [field.getAttribute("placeholder") ?? ""])
      if (pen.measureText(text).width > room + 1) faults.push(`${text}: cut off in its field`);
  }
  return faults;
}

/** The words in Latin letters, shown or read aloud, that are not notation, a name of a program or key, or a language's own. */
export function untranslated() {
  const ALLOWED =
    /\b([a-f]\d|x[a-f]\d|xh)+\b|yote-(board|runner)|games\.csv|Safari|Enter|Space|Esc|Page (Up|Down)|MiB|English|Français/g;
  const texts = [document.title];
  for (const element of document.body.querySelectorAll("*:not(noscript, textarea, .protocol-log *)")) {
    const own = [...element.childNodes].filter((node) => node instanceof Text);
    const labels = ["aria-label", "title", "placeholder", "alt", "data-short"].map((name) =>
      element.getAttribute(name),
    );
    if (!element.closest(".yote-view[hidden], .yut-view[hidden]"))
      texts.push(...own.map(({ data }) => data), ...labels.map((label) => label ?? ""));
  }
  return texts
    .filter((text) => /[a-z]{2}/i.test(text.replace(ALLOWED, "")))
    .map((text) => `${text}: not Korean`);
}
