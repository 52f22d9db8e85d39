import { expect, test } from "vitest";
import { diffContracts, formatMarkdown } from "../src/index.js";
import { object, tool } from "./support.js";

test.each([
  [{ effect: "read" }, {}, "major", "minor"],
  [{ idempotent: true }, {}, "major", "minor"],
  [{ outputSchema: object({}) }, {}, "major", "minor"],
  [{ errors: { full: "No seat is left." } }, {}, "minor", "minor"],
  [{ errors: { full: "No seat is left." } }, { errors: { full: "Sold out." } }, "patch", "patch"],
  [{ description: "Reserves seats." }, {}, "patch", "patch"],
  [{ examples: [{ input: {} }] }, {}, "patch", "patch"],
  [{ listed: { annotations: { destructiveHint: false } } }, {}, "patch", "patch"],
  [{ listed: { annotations: { destructiveHint: true } } }, { idempotent: false }, "none", "none"],
  [{ effect: "read", idempotent: true }, { effect: "read" }, "none", "none"],
  [{ inputSchema: undefined }, {}, "none", "none"],
])("%j to %j is %s, and back is %s", (a, b, forth, back) => {
  expect(diffContracts([tool(a)], [tool(b)]).bump).toBe(forth);
  expect(diffContracts([tool(b)], [tool(a)]).bump).toBe(back);
});

test("matches tools by name, and lists the gravest change first", () => {
  const named = (...names) => names.map((name) => tool({ name }));
  expect(diffContracts(named("a", "b"), named("b", "a")).changes).toEqual([]);
  expect(diffContracts(named("a", "b"), named("c", "a")).changes).toMatchObject([
    { tool: "b", side: "tool", verdict: "breaking" },
    { tool: "c", side: "tool", verdict: "compatible" },
  ]);
  expect(() => diffContracts(named("a"), named("a", "a"))).toThrow('The new version has two tools named "a"');
});

test("shows a long description from where it differs", () => {
  const [before, after] = ["always", "never"].map((word) =>
    tool({ description: `${"Books. ".repeat(99)}Ask ${word}.` }),
  );
  expect(diffContracts([before], [after]).changes[0].message).toMatch(/Ask always\." to .*Ask never\./);
});

test("Markdown keeps a contract's text as text", () => {
  const before = tool({ inputSchema: object({ "<b>": { enum: ["`", 1] } }) });
  const after = tool({ description: "Hi @all\n# [x](y)", inputSchema: object({ "<b>": { const: 1 } }) });
  expect(formatMarkdown(diffContracts([before], [after])).split("\n")).toEqual([
    "## Tool contracts: major change",
    "",
    "### Breaking",
    "",
    '- `book` input `/<b>`: No longer allows `` "`" ``.',
    '  - Was accepted, now refused: `` {"<b>":"`"} ``',
    "",
    "### Compatible",
    "",
    '- `book`: The description changed from `"Books seats."` to `"Hi @all\\n# [x](y)"`.',
    "",
  ]);
});
