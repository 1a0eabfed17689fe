export default {
  // The Rust code has the same width, in `rustfmt.toml`.
  printWidth: 110,
  // The keys of the translations are texts, so they keep their quotes even when they are single words.
  overrides: [{ files: "src/web/chinese/*.js", options: { quoteProps: "preserve" } }],
};
