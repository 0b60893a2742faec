// Building elements. Text only ever becomes text nodes, so no name or engine line can become markup.

import { languageEvents } from "./lang/language.js";

/** Text that stays on the page is given as a function, and is written again when the language changes. @typedef {string | (() => string)} Words */
/** @typedef {Record<string, Words | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | Words | null | undefined | false} Child */

/** @type {WeakMap<Node, (() => void)[]>} */
const rewriters = new WeakMap();

languageEvents.addEventListener("change", () => {
  const walker = document.createTreeWalker(document.body);
  while (walker.nextNode()) rewriters.get(walker.currentNode)?.forEach((rewrite) => rewrite());
});

/** @template {Node} N @param {N} node @param {(node: N) => void} rewrite */
function keepWritten(node, rewrite) {
  rewriters.set(node, [...(rewriters.get(node) ?? []), () => rewrite(node)]);
  rewrite(node);
  return node;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `true` sets a bare attribute; `false` and nothing remove it.
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else if (typeof value === "function") keepWritten(element, () => element.setAttribute(name, value()));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const nodes = children.map((child) =>
    typeof child === "function" ? keepWritten(new Text(), (text) => (text.data = child())) : child,
  );
  element.replaceChildren(...nodes.flatMap((node) => (node ? [node] : [])));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/** @param {Attributes} attributes @param {() => void} press @param {Child[]} children */
export function button(attributes, press, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", () => element.ariaDisabled !== "true" && press());
  return element;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. @param {Element} element @param {boolean} on */
export function enable(element, on) {
  element.ariaDisabled = String(!on);
}

/** Leaves equal text alone, so that a screen reader does not repeat it. @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {[value: string, label: Words][]} choices
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function select(choices, chosen, choose) {
  const element = html("select", {}, ...choices.map(([value, label]) => html("option", { value }, label)));
  element.value = chosen;
  element.addEventListener("change", () => choose(element.value));
  return element;
}

/** A control with its label. @param {Child} label @param {HTMLElement} control */
export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/** An element of index.html. @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new ReferenceError(`#${id}`);
  return element;
}
