// ESLint runs from the top of the repository, since it reads nothing above the folder in which it starts.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    // A television's browser may be as old as Chrome 76.
    files: ["assets/web/*.js"],
    languageOptions: { ecmaVersion: 2018, sourceType: "script", globals: globals.browser },
    rules: {
      strict: ["error", "global"],
      "no-eval": "error",
      "no-implied-eval": "error",
      // In ES2018, `catch` must name the error.
      "no-unused-vars": ["error", { caughtErrorsIgnorePattern: "^_$" }],
    },
  },
  {
    // The tests run in Node, and hand some of their functions to the browser.
    files: ["tests/browser/**/*.js"],
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } },
  },
];
