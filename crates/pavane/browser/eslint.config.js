// Run from the root of the repository, since the page's script lies outside this folder.

import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-len": ["error", { code: 120 }],
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message: "Set text as text." }))],
    },
  },
  { files: ["crates/pavane/browser/**"], languageOptions: { globals: globals.node } },
];
