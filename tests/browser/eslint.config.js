// Run from the repository's root, which the paths below start from.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-var": "error",
      // French has no-break spaces.
      "no-irregular-whitespace": ["error", { skipTemplates: true }],
      "no-eval": "error",
      // Names and engine output must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["tests/browser/**"], languageOptions: { globals: globals.node } },
];
