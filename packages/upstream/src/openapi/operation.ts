import { isRecord } from "@toolpact/core";
import { isJsonType, mediaTypeOf } from "../messages.js";
import type { RequestBody } from "./body.js";
import type { Document, Part } from "./document.js";
import type { Parameter } from "./parameters.js";
import type { Content } from "./replies.js";
import type { Route } from "./routes.js";
import { standalone } from "./schemas.js";

/** An operation with its schemas read. That waits for its first request, since a large description has a thousand. */
export class Operation {
  readonly parameters: Parameter[];
  readonly body: RequestBody;
  readonly #document: Document;
  readonly #responses: Part;
  readonly #contents = new Map<string, Content[]>();

  constructor(document: Document, { operation, parameters }: Route) {
    const shapeOf = (holder: unknown) => {
      const { schema } = document.part(holder);
      return schema === undefined ? undefined : standalone(document, schema, "request")?.shape;
    };
    this.#document = document;
    this.#responses = document.part(operation.responses);
    this.parameters = parameters.map((parameter) => {
      const style = typeof parameter.style === "string" ? parameter.style : undefined;
      const [media] = Object.values(document.part(parameter.content));
      return {
        name: String(parameter.name),
        in: String(parameter.in),
        required: parameter.required === true && document.part(parameter.schema).default === undefined,
        style,
        explode: Boolean(parameter.explode ?? (style ? style === "form" : parameter.in === "query")),
        statesExplode: parameter.explode !== undefined,
        json: media !== undefined,
        shape: shapeOf(media ?? parameter),
      };
    });
    const { required, content } = document.part(operation.requestBody);
    const media = Object.entries(document.part(content));
    this.body = {
      required: required === true,
      shapes: new Map(media.map(([type, one]) => [mediaTypeOf(type), shapeOf(one)])),
    };
  }

  has(status: number): boolean {
    return Object.hasOwn(this.#responses, status);
  }

  /** The first success that has content, in a type that the client accepts. */
  success(accept = ""): { status: number; content?: Content | undefined } {
    const keys = Object.keys(this.#responses).filter((key) => key.startsWith("2"));
    const key = keys.find((one) => this.#contentsOf(one).length > 0) ?? keys[0];
    // With no success listed, `default` is the success, unless it is plainly the error.
    const fallback = /error|problem|fault/i.test(JSON.stringify(this.#responses.default ?? "error")) ? "" : "default";
    const contents = this.#contentsOf(key ?? fallback);
    const content = contents.find(({ type }) => accept.startsWith(type)) ?? contents[0];
    return { status: Number(key) || 200, content };
  }

  /** How a failure of this status is written. Services that describe one failure write the others the same way. */
  failure(status: number): { status: number; content: Content } | undefined {
    const others = Object.keys(this.#responses).filter((key) => /^[45]/.test(key));
    const keys = [String(status), ...(status === 400 ? ["422"] : []), `${String(status)[0]}XX`, "default", ...others];
    for (const key of keys) {
      const [content] = this.#contentsOf(key);
      if (content) return { status: status === 400 && key === "422" ? 422 : status, content };
    }
    return undefined;
  }

  /** JSON comes first. */
  #contentsOf(key: string): Content[] {
    const document = this.#document;
    const known = this.#contents.get(key);
    if (known) return known;
    const contents = Object.entries(document.part(document.part(this.#responses[key]).content))
      .map(([written, media]): Content => {
        const { schema, example, examples } = document.part(media);
        const type = written.includes("*") ? "application/json" : mediaTypeOf(written);
        const read = isJsonType(type) && isRecord(schema) ? standalone(document, schema, "reply") : undefined;
        // A schema that says nothing of the reply is no better than none.
        const telling = read?.shape.branches.some(
          (one) => !one.implied && (one.kind !== "object" || one.properties.size + one.others.length > 0),
        );
        const [first] = Object.values(document.part(examples));
        return { type, ...(telling && read), example: example ?? document.part(first).value };
      })
      .sort((a, b) => Number(isJsonType(b.type)) - Number(isJsonType(a.type)));
    this.#contents.set(key, contents);
    return contents;
  }
}
