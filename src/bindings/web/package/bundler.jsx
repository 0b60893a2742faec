// The entry for bundlers, in plain JavaScript. Vite's development server would move the code behind a .js
// entry to a cache, away from the package's other files. It leaves a .jsx entry in place.

export { createEngine } from "./browser.js";
