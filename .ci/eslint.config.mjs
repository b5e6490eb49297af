import js from "@eslint/js";
import globals from "globals";

// A kit names its own globals, since it leaves this repository.
export default [
  js.configs.recommended,
  { ignores: ["**/kit/**"], languageOptions: { globals: globals.browser } },
  { files: ["cmd/**/*.js"], ignores: ["**/kit/**"], languageOptions: { sourceType: "script" } }, // as pages load them
];
