import shared from "../browser/eslint.config.js";

export default shared.map((rules) => ("files" in rules ? { ...rules, files: ["*.js"] } : rules));
