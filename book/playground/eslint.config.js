import typescript from "typescript-eslint";

export default typescript.config({ ignores: ["engine/"] }, typescript.configs.strict, {
  files: ["src/**/*.ts", "scripts/**/*.ts"],
  extends: [typescript.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
});
