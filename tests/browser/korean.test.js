// Choosing a language, and typing and pressing keys in Korean.

import assert from "node:assert/strict";
import test from "node:test";
import { closeBrowserAtEnd, openBoard } from "./support/browser.js";
import { playing } from "./support/samples.js";

closeBrowserAtEnd();

test("the page follows the browser until Settings says otherwise, and stores the same in any language", async (t) => {
  const { tab } = await openBoard(t, { context: { locale: "fr-SN" }, storage: playing("yote", "a1 f5") });
  const state = () => tab.page.evaluate(() => [document.documentElement.lang, document.title]);
  const stored = async (/** @type {string} */ share, /** @type {string} */ close) => {
    await tab.press(share);
    const texts = await tab.page.locator("textarea").allTextContents();
    await tab.press(close);
    return [texts, await tab.page.evaluate(() => localStorage["yote-board.saved.a"])];
  };
  await tab.sees("Noir a posé en f5.");
  assert.deepEqual(await state(), ["fr", "Yoté"]);
  const inFrench = await stored("Partager et coller", "Fermer");
  await tab.press("Réglages");
  await tab.page.getByLabel("Langue").selectOption("한국어");
  await tab.sees("인공지능 모델이 만들었으며");
  await tab.press("닫기");
  await tab.sees("흑이 f5에 놓았습니다.");
  await tab.reload();
  assert.deepEqual(await state(), ["ko", "요테"]);
  assert.deepEqual(await stored("공유와 붙여넣기", "닫기"), inFrench);
});

test("names are typed with an input method, and shortcuts work under a Korean layout", async (t) => {
  const { tab } = await openBoard(t, { context: { locale: "ko-KR" } });
  const session = await tab.page.context().newCDPSession(tab.page);
  const key = (/** @type {string} */ key, /** @type {string} */ code, windowsVirtualKeyCode = 0) =>
    session.send("Input.dispatchKeyEvent", { type: "keyDown", key, code, windowsVirtualKeyCode });
  const compose = async (/** @type {string[]} */ ...stages) => {
    for (const text of stages)
      await session.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
  };
  await tab.press("새 게임");
  await tab.press("친구와");
  await tab.page.getByLabel("백 자리의 이름").focus();
  await compose("ㅈ", "주", "준");
  // The input method takes the first Enter, and then passes on another.
  await key("Enter", "Enter", 229);
  await session.send("Input.insertText", { text: "준" });
  await key("Enter", "Enter", 13);
  await compose("ㅁ", "미");
  await session.send("Input.insertText", { text: "미" });
  await compose("ㄴ", "나");
  await tab.press("시작");
  await tab.dialogClosed();

  await tab.tap("a1");
  await tab.sees("준이 a1에 놓았습니다.");
  await tab.tap("f5");
  await tab.sees("미나가 f5에 놓았습니다.");
  await key("ㅕ", "KeyU");
  await tab.sees("1 / 2");
  await key("Process", "KeyR", 229);
  await tab.sees("2 / 2");
});
