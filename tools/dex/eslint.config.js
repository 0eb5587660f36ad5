import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig({
  files: ["src/**/*.ts"],
  extends: [js.configs.recommended, ts.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
}, {
  // The exported page's script. The type checker knows the browser's names.
  files: ["src/proof/page/*.js"],
  extends: [js.configs.recommended],
  rules: { "no-undef": "off" },
});
