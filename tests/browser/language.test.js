// The language files are whole, and no text goes past them. These need no browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import ts from "typescript";
import { findGames } from "../../src/board/assets/game/search.js";
import { LANGUAGES, setLanguage } from "../../src/board/assets/lang/language.js";
import { withParticle } from "../../src/board/assets/lang/particles.js";
import { fromEngine } from "../../src/board/assets/text.js";
import { binary, ROOT } from "./support/server.js";
import "./support/storage.js";

const { en, fr, ko } = LANGUAGES;

/** @param {string} folder @param {string} ending */
const sources = (folder, ending) =>
  readdirSync(`${ROOT}/${folder}`, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(ending))
    .map((name) => ({ name, text: readFileSync(`${ROOT}/${folder}/${name}`, "utf8") }));

const PAGE = [...sources("src/board/assets", ".js"), ...sources("src/bindings/web/site", ".js")].filter(
  ({ name }) => !name.startsWith("lang/") && name !== "sw.js",
);

/** Every entry by its path, and each guide under all its rules and under none. @param {any} value @returns {[string, any][]} */
function entriesOf(value, path = "") {
  if (/\.(formats|fromEngine|wonWords)$/.test(path)) return [];
  if (path.endsWith(".guide"))
    return [true, false].flatMap((on) => entriesOf(value(new Proxy({}, { get: () => on })), `${path}.${on}`));
  if (typeof value !== "object") return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => entriesOf(inner, `${path}.${key}`));
}

test("each language has every text that English has, in words of its own", () => {
  const shapeOf = (/** @type {object} */ language) =>
    entriesOf(language).map(([path, value]) => [
      path,
      typeof value === "function" ? value.length : value !== "",
    ]);
  const english = new Map(entriesOf(en));
  for (const language of [fr, ko]) {
    assert.deepEqual(shapeOf(language), shapeOf(en));
    const copied = entriesOf(language).filter(
      ([path, value]) =>
        / [a-z]{2,} [a-z]{2,}/.test(english.get(path)) &&
        typeof value === "string" &&
        value === english.get(path),
    );
    assert.deepEqual(copied, []);
  }
  const notKorean = entriesOf(ko).filter(
    ([, value]) => typeof value === "string" && value && !/[가-힣]/.test(value),
  );
  assert.deepEqual(notKorean, [[".code", "ko"]]);
  assert.deepEqual(Object.keys(fr.fromEngine), Object.keys(ko.fromEngine));
});

/** The literals of a file that would show as words: sentences anywhere, and any word where text goes. @param {string} source */
function wordsIn(source) {
  /** How many of each function's first arguments are not text. @type {Record<string, number | undefined>} */
  const FIRST_TEXT = {
    html: 2,
    svg: 2,
    button: 2,
    fill: 1,
    write: 1,
    field: 0,
    toast: 0,
    Dialog: 0,
    Error: 0,
  };
  const TEXT_KEY = /^"?(aria-label|title|placeholder|alt|label|headline|detail|text)"?$/;
  /** @param {ts.Node} node @returns {boolean} */
  const isShown = (node) => {
    const { parent } = node;
    if (ts.isCallExpression(parent) || ts.isNewExpression(parent)) {
      const at = parent.arguments?.findIndex((argument) => argument === node) ?? -1;
      const name = parent.expression.getText();
      return name === "iconButton" ? at === 1 : at >= (FIRST_TEXT[name] ?? Infinity);
    }
    if (ts.isPropertyAssignment(parent))
      return parent.initializer === node && TEXT_KEY.test(parent.name.getText());
    if (ts.isBinaryExpression(parent)) {
      const operator = parent.operatorToken.getText();
      if (operator === "=") return /\.(textContent|ariaLabel|title)$/.test(parent.left.getText());
      return !operator.includes("==") && isShown(parent);
    }
    const passesOn = [
      ts.isConditionalExpression,
      ts.isParenthesizedExpression,
      ts.isArrowFunction,
      ts.isTemplateSpan,
      ts.isTemplateExpression,
    ];
    return passesOn.some((is) => is(parent)) && isShown(parent);
  };
  /** @type {string[]} */
  const found = [];
  const visit = (/** @type {ts.Node} */ node) => {
    if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) {
      const isSentence = /^\W*[A-Z][a-z]+ [a-z]|[a-z]{2} [a-z]{2,}[.…!?]|\b(the|is|are|not|of) /.test(
        node.text,
      );
      if (isSentence || (/\p{L}{2}/u.test(node.text) && isShown(node))) found.push(node.text);
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile("page.js", source, ts.ScriptTarget.Latest, true));
  return found;
}

test("the page's code has no words of its own", () => {
  const sample =
    'html("p", { title: on ? "One" : x }, () => `${n} two`); f("It went wrong"); g({ class: "a b" });';
  assert.deepEqual(wordsIn(sample), ["One", " two", "It went wrong"]);
  assert.deepEqual(
    PAGE.flatMap(({ name, text }) => wordsIn(text).map((words) => `${name}: ${words}`)),
    [],
  );
  for (const { name, text } of [
    ...sources("src/board/assets", ".css"),
    ...sources("src/board/assets", ".svg"),
  ])
    assert.doesNotMatch(text, /content: "[^"]*\p{L}|<text[^>]*>\p{L}{2}/u, name);
});

test("each manifest says what its language does", () => {
  for (const { code, page } of [en, fr, ko]) {
    const file = `${ROOT}/src/bindings/web/site/manifest${code === "en" ? "" : `-${code}`}.json`;
    const { lang, name, short_name, description } = JSON.parse(readFileSync(file, "utf8"));
    assert.deepEqual(
      [lang, name, short_name, description],
      [code, page.title, page.shortTitle, page.description],
    );
  }
});

test("Korean particles follow syllables, numbers and names", () => {
  const expected = {
    이: "미나가 준이 c3이 c4가 c5가 10이 Mina가 Joon이 Paul이 Jack이 Jane이(가) 太郎이(가) 흑이 노랑이",
    을: "도를 걸을 윷을 a1을 b2를 ‘c3’을",
    으로: "개로 걸로 윷으로 빽도로 a1로 a2로 a3으로 6으로 7로 20으로",
  };
  for (const [particle, forms] of Object.entries(expected)) {
    for (const form of forms.split(" ")) {
      const word = form.replace(/(이\(가\)|으로|.)$/u, "");
      assert.equal(withParticle(word, /** @type {keyof typeof expected} */ (particle)), form);
    }
  }
  assert.equal(withParticle("준".normalize("NFD"), "이").normalize(), "준이");
});

test("French agrees in number and elides", () => {
  assert.deepEqual(
    [0, 1, 2, 1200].map((games) => fr.library.deleted(games).replace(/\s/g, " ")),
    ["0 partie supprimée.", "1 partie supprimée.", "2 parties supprimées.", "1 200 parties supprimées."],
  );
  assert.deepEqual(
    ["Élise", "Moussa"].map((name) => fr.status.turn({ name })),
    ["Au tour d’Élise", "Au tour de Moussa"],
  );
});

test("a team resigns in the plural", () => {
  const team = { name: "Awa, Jo", isTeam: true };
  assert.deepEqual(
    [en, fr].map(({ resign }) => resign.seatResigns(team)),
    ["Awa, Jo resign", "Awa, Jo abandonnent"],
  );
});

test("a search finds the winner by each language's word, with or without accents", (t) => {
  t.after(() => setLanguage("en"));
  const games = [0, 1].map((winner) => ({ names: ["Zoé", "준"], winner, text: "Zoé 준 Yoté" }));
  setLanguage("fr");
  assert.deepEqual(findGames("yote zoe gagne", games), [0]);
  setLanguage("ko");
  assert.deepEqual(findGames("준 승리", games), [1]);
});

test("what the engine and the server say is translated", (t) => {
  t.after(() => setLanguage("en"));
  const rust = sources("src", ".rs")
    .map(({ text }) => text)
    .join("");
  for (const sentence of Object.keys(ko.fromEngine))
    for (const part of sentence.split(/\{\w*\}/))
      assert(rust.includes(part.trim()), `nothing says '${part}'`);

  const lines = [
    ...["zz", "pass", "c3 c3", "c3c4", "c3 c4 c3c5x", "c3 c4 a1 f1 c3c5", "c3 a1 c3e5"].map(
      (moves) => `position startpos moves ${moves}`,
    ),
    ...["6/6 w 1 1", "6/6/6/6/6 q 1 1", "6/6/6/6/7 w 1 1", ""].map((fen) => `position fen ${fen}`),
    ...["Players value 9", "Blocked value 9", "Plyers value 2", "Game value yut"].map(
      (option) => `setoption name ${option}`,
    ),
    ...["zz", "do@0", "do do", "do gae@0", "do do@4", "backdo", "do do@x"].map(
      (moves) => `position startpos moves ${moves}`,
    ),
    ...["0/0 1 - throw", "0,0,0,3/0,0,0,3 1 - throw"].map((fen) => `position fen ${fen}`),
  ];
  const { stdout } = spawnSync(binary("yote-engine"), { input: `${lines.join("\n")}\n`, encoding: "utf8" });
  const errors = [...stdout.matchAll(/error: (.*)/g)].map(([, error]) => error);
  assert.equal(errors.length, lines.length - 1);
  assert.deepEqual(errors.map(fromEngine), errors);
  for (const { code, causes } of [fr, ko]) {
    setLanguage(code);
    for (const error of errors) assert.notEqual(fromEngine(error), causes.foreign(error));
  }
  assert.equal(
    fromEngine("illegal move 'c3': c3 is occupied"),
    "‘c3’은 둘 수 없는 수입니다. c3에는 이미 말이 있습니다",
  );
});
