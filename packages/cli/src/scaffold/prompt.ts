import { oneFileTool } from "./one-file.js";

export function promptFor(intent: string, file?: string): string {
  return `Write a tool that an AI agent will call. It should do this:

<intent>
${intent}
</intent>

Answer with one TypeScript file${file ? `, ${file}` : ", and a kebab-case name for it that starts with a verb"}. The file's name becomes the tool's name.
A compiler reads the tool's contract from its types and JSDoc, and a tester then calls it with every kind of value that the contract allows. So:

1. Its default export is an async function with exactly one parameter, an object: export default async function run(input: { … }).
2. Declare the input's type in the same file. Use strings, numbers, booleans, null, literal unions, arrays and plain objects; no any. Ask only for what the job needs.
3. Describe each field in a JSDoc comment, and state every limit that the code relies on with @minimum, @maximum, @integer, @minLength, @maxLength, @pattern, @format, @minItems or @maxItems. Give defaults by destructuring.
4. The function's JSDoc says in one to three sentences what it does and when to call it. Add @readonly only if it changes nothing anywhere.
5. Return a plain JSON object with a precise type: no Date, BigInt, Map, class instance, function, NaN or cycle.
6. Never return a failure as data. Declare each expected one on the function, as in "@error not_found No order has this id.", and throw Object.assign(new Error("what to do next"), { code: "not_found" }).
7. Read secrets from process.env inside the function. Never take one as input, and never return or log one.
8. The file stands alone and runs on Node 20, so import only node: modules and use the global fetch. If a package is essential, import it as "npm:name@version", which runs the file on Deno.
9. Do nothing at the top level but declare things. The calling model writes any prose; the tool only acts on it.

This file, for another job, has the right form:

\`\`\`ts
${oneFileTool("example.ts")}\`\`\`
`;
}
