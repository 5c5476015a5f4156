import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    // The scripts are joined into one in the page, so they share their names; tsc checks those.
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off" },
  },
];
