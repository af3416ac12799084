import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["build", "dist"] },
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  // The types of generated decoders are inferred, and then checked with `satisfies`.
  { files: ["ts/generated/*.ts"], rules: { "@typescript-eslint/explicit-module-boundary-types": "off" } },
  // Tests hand functions to the browser to run.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } } },
);
