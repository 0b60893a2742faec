// The npm package behind standard input and output, so that the program's own tests can speak with it.
// Usage: node relay.js FOLDER_OF_THE_PACKAGE

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

/** No command. Its error comes once all that went before is answered. */
const END = "end-of-input";

/** @type {typeof import("../../src/bindings/web/package/index.js")} */
const { createEngine } = await import(pathToFileURL(`${process.argv[2]}/node.js`).href);
const engine = await createEngine((line) =>
  line.includes(`'${END}'`) ? engine.send("quit") : console.log(line),
);
// So the process ends when the engine does.
process.stdin.unref?.();
createInterface(process.stdin)
  .on("line", engine.send)
  .on("close", () => engine.send(END));
