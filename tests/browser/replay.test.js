import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import test from "node:test";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";
import { binary } from "./support/server.js";

closeBrowserAtEnd();

const MARKUP = '<img src="x">, bot';

/** @param {import("./support/tab.js").Tab} tab @param {string} text */
function chooseFile(tab, text) {
  return tab.page
    .locator("[type=file]")
    .setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
}

for (const game of ["yote", "yut"]) {
  test(`a runner's game of ${game} is stepped through to its end`, async (t) => {
    const folder = mkdtempSync(`${tmpdir()}/yote-board-`);
    t.after(() => rmSync(folder, { recursive: true }));
    const run = [
      "run",
      "random",
      "easy",
      "--game",
      game,
      "--games",
      "4",
      "--seed",
      "1",
      "--out",
      `${folder}/run`,
    ];
    execFileSync(binary("yote-runner"), run, { stdio: "pipe" });
    const file = `${folder}/run/games.csv`;
    const row = readFileSync(file, "utf8").split("\n")[3];

    const { tab } = await openBoard(t, { args: [file] });
    await tab.page.locator(".game").nth(2).click();
    await tab.sees(/^Game \d of games.csv/);
    const moves = await tab.moves();
    assert(moves.length > 10 && row.includes(`,${moves.join(" ")}`));
    await tab.press("Next move");
    await tab.page.keyboard.press("ArrowRight");
    await tab.sees(`2 / ${moves.length}`);
    await tab.press("Last move");
    await tab.sees(row.includes(",draw,") ? "Draw" : /wins/, "#headline");
    await tab.press("Close");
    await tab.sees("Your turn");
  });
}

test("a chosen file is searched, its names stay text, and a bad one says what is wrong", async (t) => {
  const { tab } = await openBoard(t);
  await tab.press("Recorded games");
  await chooseFile(tab, "rank,bot\n1,a\n");
  await tab.sees("no column 'rules'");

  const rows = Array.from({ length: 120 }, (_, at) => `${at + 1},yote,a,b,none,none,startpos,c3 c3`);
  const forfeit = `121,yote,"${MARKUP.replaceAll('"', '""')}",b,p1win,time,startpos,c3 c4 a1`;
  await chooseFile(tab, ["\uFEFFgame,rules,p1,p2,result,reason,start,moves", ...rows, forfeit].join("\r\n"));
  await tab.sees("1–50 of 121 games");
  await tab.page.locator(".game").first().click();
  await tab.sees(/Game 1 cannot be shown: .*c3/);

  await tab.page.getByLabel("Find games").fill("121");
  await tab.page.locator(".game", { hasText: MARKUP }).click();
  await tab.sees(MARKUP, ".yote-view");
  await tab.press("Last move");
  await tab.sees("an engine ran out of time");
  assert.equal(await tab.page.locator("img[src=x]").count(), 0);
});

test("a forfeit decides the winner, a torn row has none, and a search finds who won", async (t) => {
  const { tab } = await openBoard(t);
  const start = '"28/0/27 1 - throw"';
  const rows = [
    "game,rules,p1,p2,p3,result,reason,plies,start,moves,forfeits",
    `1,yut Players=3 Pieces=1,ann,bob,cy,p3win,crash,2,${start},do do@28,p1:crash`,
    `2,yut Players=3 Pieces=1,cy,bob,ann,p3win,time,0,${start},,p1:time p2:hang`,
    "3,yote,ann,bob,,p1win,captured,40,startpos,c3 c4 a",
  ];
  await tab.press("Recorded games");
  await chooseFile(tab, rows.join("\n"));
  await tab.sees("Yote · cut short, no result");
  const found = async (/** @type {string} */ query) => {
    await tab.page.getByLabel("Find games").fill(query);
    return tab.page.locator(".game i").allTextContents();
  };
  assert.deepEqual([await found("won"), await found("3"), await found("cy won")], [["1", "2"], ["3"], ["1"]]);
  await tab.tapOn(tab.page.locator(".game"));
  await tab.dialogClosed();
  await tab.press("Last move");
  await tab.sees("Green wins");
  await tab.sees("By forfeit: Red crashed.");
  await tab.openPanel("Analysis");
  await tab.page.getByLabel("Live analysis").check();
  await tab.page.getByRole("img", { name: "Red 0%, Blue 0%, Green 100%" }).waitFor();
  await tab.press("Share and paste");
  await tab.page.goto(await tab.page.getByRole("textbox", { name: "Link to the game" }).inputValue());
  await tab.reload();
  await tab.sees("Green wins");
  await tab.sees("By forfeit: Red crashed.");
});

test("a pasted `yut` is the game's name unless it must be a throw", async (t) => {
  const { tab } = await openBoard(t);
  for (const [text, moves] of [
    ["yut gae gae@0 do", "gae gae@0 do"],
    ["YUT\nstartpos moves mo", "mo"],
    ["yut gae yut@0", "yut gae yut@0"],
    ["yut", ""],
  ]) {
    await tab.paste(text);
    await tab.dialogClosed();
    assert.equal((await tab.moves()).join(" "), moves);
  }
});

test("a link opens its game or position, and leaves the saved game alone", async (t) => {
  const { tab, newTab } = await openBoard(t);
  await tab.playFrom("0,5/0,3/0,h 1 - throw moves geol geol@5");
  await tab.press("Share and paste");
  const fragment = async (/** @type {string} */ name) =>
    new URL(await tab.page.getByRole("textbox", { name }).inputValue()).hash;
  const position = await newTab(await fragment("Link to the position"));
  await position.sees("Shared position");
  await position.button("station 22, 1 Red piece").waitFor();
  const game = await newTab(await fragment("Link to the game"));
  await game.sees("Shared game");
  assert.deepEqual(await game.moves(), ["geol", "geol@5"]);
  await game.press("Close");
  await game.sees("Blue's turn");
  assert.equal(new URL(game.page.url()).hash, "");
  await (await newTab("#yote_moves_c3_c3")).sees(/This link cannot be opened: .*c3/);
});

test("a copied position and a copied game paste back", async (t) => {
  const { tab } = await openBoard(t, { context: { permissions: ["clipboard-read", "clipboard-write"] } });
  const copy = async (/** @type {string} */ button) => {
    await tab.press("Share and paste");
    await tab.press(button);
    await tab.sees("Copied");
    await tab.page.keyboard.press("Escape");
    return tab.page.evaluate(() => navigator.clipboard.readText());
  };
  await tab.playFrom("yote-phased 1. C3 c4 2. a1");
  const [position, game] = [await copy("Copy position"), await copy("Copy moves")];
  assert.equal(position, "yote-phased\nposition fen 6/2b3/2w3/6/w5 b 10 11 0");
  await tab.turnTo("Yut Nori");
  await tab.paste(position);
  await tab.sees("Pasted position");
  assert.deepEqual(await tab.squares("[data-owner]"), ["a1", "c3", "c4"]);
  await tab.paste(game);
  await tab.sees("Pasted game");
  assert.deepEqual(await tab.moves(), ["c3", "c4", "a1"]);
  await tab.paste("c3 z9");
  await tab.sees(/cannot be opened: .*z9/);
});
