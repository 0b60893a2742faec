// Prints how long a move takes to show and a large games.csv to open. It measures, and asserts nothing.
// Usage: node speed.js GAMES.csv

import { launchChromium } from "./support/browser.js";
import { startServer } from "./support/server.js";
import { Tab } from "./support/tab.js";

const browser = await launchChromium();
const page = await browser.newPage();
const launched = performance.now();
const server = await startServer(process.argv.slice(2));
await page.goto(server.url);
await page.locator(".game").first().waitFor();
const range = await page.locator("#games-range").textContent();
console.log(`${range} listed ${Math.round(performance.now() - launched)} ms after yote-board was started`);

await page.keyboard.press("Escape");
const tab = new Tab(page);
await tab.newGame("Friends");
const times = [];
for (const square of (await tab.squares("")).slice(0, 24)) {
  times.push(await page.locator(`[data-square=${square}]`).evaluate(timeTap));
  await page.waitForTimeout(250);
}
times.sort((a, b) => a - b);
console.log(
  `tap to frame, ${times.length} moves: median ${times[12].toFixed(0)} ms, worst ${times[23].toFixed(0)} ms`,
);
await browser.close();
await server.stop();

/** From the click until the frame that has the piece has been laid out and painted. @param {HTMLElement} square */
async function timeTap(square) {
  const start = performance.now();
  square.click();
  while (!square.dataset.owner) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}
