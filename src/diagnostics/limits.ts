/** What the compiler refuses to go past. Each is far above real use; docs/templates.md states them. */
export const limits = {
  fileBytes: 5_000_000,
  frontmatterCharacters: 500_000,
  /** Handlebars takes quadratic time over a run of white space. */
  whiteSpaceRun: 2_000,
  /** Blocks, partials and subexpressions inside one another; also YAML values and types. */
  nesting: 100,
  /** YAML values once aliases are expanded, and the parts of one argument's type. */
  values: 100_000,
  /** Tags and characters of one prompt once partials and files are expanded. */
  expandedTags: 200_000,
  expandedCharacters: 20_000_000,
  /** In bytes. File systems allow 255. */
  nameLength: 200,
} as const;
