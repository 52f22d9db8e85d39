import { compile } from "@toolpact/schema";
import { expect, test } from "vitest";
import { groveContracts } from "../src/index.js";

const tool = (body) => `tool t { description "Use it." ${body} }`;
const contractOf = (source, options?) => groveContracts(source, options).contracts[0];

test("each type, an optional field and a default have their schema", () => {
  const { inputSchema } = contractOf(
    tool(`input {
      a: Id "Which one"  b?: String, c: Int = -1, d: Decimal?
      e: Bool = false    f: List<List<String>> = [["x"] []]
    }`),
  );
  expect(inputSchema).toEqual({
    type: "object",
    properties: {
      a: { type: "string", minLength: 1, description: "Which one" },
      b: { type: "string" },
      c: { type: "integer", default: -1 },
      d: { type: "number" },
      e: { type: "boolean", default: false },
      f: { type: "array", items: { type: "array", items: { type: "string" } }, default: [["x"], []] },
    },
    required: ["a"],
    additionalProperties: false,
  });
});

test("any invoke makes an actor, and any query declares not_found", () => {
  const { contracts } = groveContracts(`
    tool a { description "A" input {} data x { fetch s.x } }
    tool b { description "B" input {} data x { query s.x } example {} }
    tool c { description "C" input {} data x { fetch s.x } data y { invoke s.y } errors { closed "It is shut." } }`);
  expect(contracts.map(({ name, effect, errors, examples }) => [name, effect, errors, examples])).toEqual([
    ["a", "read", undefined, undefined],
    ["b", "read", { not_found: expect.any(String) }, [{ input: {} }]],
    ["c", "write", { closed: "It is shut." }, undefined],
  ]);
});

test("comments, commas and the way a file was saved change nothing", () => {
  const plain = 'tool t {\n description "a // b # c"\n input {\n  tool: Int\n  input: Int\n }\n}\n';
  const commented =
    '# one\ntool t { // two\n /* three\n */ input { tool: Int, input: Int, }, description "a // b # c" }';
  for (const source of [commented, `\uFEFF${plain.replaceAll("\n", "\r\n")}`, commented.replaceAll("\n", "\r")]) {
    expect(contractOf(source)).toEqual(contractOf(plain));
  }
  expect(contractOf(plain).description).toBe("a // b # c");
});

test("declared types may come later, and may hold each other", () => {
  const { inputSchema } = contractOf(`${tool("input { top: Folder }")}
    type Folder { files: List<File>  folders?: List<Folder> }
    type File { size: Int  links?: List<File>  home?: Folder }`);
  const accepts = (size) =>
    compile(inputSchema)({ top: { files: [], folders: [{ files: [{ size: 1, links: [{ size }] }] }] } }).length === 0;
  expect([accepts(2), accepts("2")]).toEqual([true, false]);
});

test("the bindings' types keep their own references", () => {
  const Tree = {
    type: "array",
    items: { anyOf: [{ $ref: "#" }, { $ref: "#/$defs/leaf" }] },
    $defs: { leaf: { const: 1 } },
  };
  const { inputSchema } = contractOf(tool("input { tree: Tree }"), { types: { Tree } });
  expect(compile(inputSchema)({ tree: [1, [[1]]] })).toEqual([]);
  expect(compile(inputSchema)({ tree: [1, [[2]]] })).not.toEqual([]);
});

test("an undeclared type is an open object, with one warning", () => {
  const { contracts, warnings } = groveContracts(tool("input { a: Parcel b: Parcel c: Boolean d: constructor }"));
  expect(contracts[0].inputSchema.properties.a).toEqual({ type: "object" });
  expect(warnings).toEqual([
    expect.stringMatching(/^grove:1:43: The type Parcel is not declared/),
    expect.stringContaining('Did you mean "Bool"?'),
    expect.stringContaining("The type constructor is not declared"),
  ]);
});

test("an output that nothing gives is a warning", () => {
  expect(groveContracts(tool("input {} output { a: Int }")).warnings).toEqual([
    expect.stringContaining("Nothing gives"),
  ]);
});
