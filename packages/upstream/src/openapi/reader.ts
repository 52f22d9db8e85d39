import type { RequestProblem } from "@toolpact/core";
import { memoised, SchemaError } from "@toolpact/schema/internal";
import type { Reader } from "../api.js";
import { type Refuse, usualRefusal } from "../failures.js";
import { asksForToken, madeUp } from "../made-up.js";
import type { Answer, Incoming } from "../messages.js";
import type { Reading } from "../script.js";
import { checkBody, takesField } from "./body.js";
import { openDocument, type Part } from "./document.js";
import { Operation } from "./operation.js";
import { readParameters } from "./parameters.js";
import { refusal, successBody } from "./replies.js";
import { type Match, type Near, type Route, Routes } from "./routes.js";

/** Services let these pass, so the stand-in answers as if they weren't there. */
const OVERLOOKED = new Set<RequestProblem["kind"]>([
  "unknown-parameter",
  "unknown-field",
  "wrong-style",
  "wrong-media-type",
]);
/** Services take credentials in more places than their descriptions say, and a run with no account may have none. */
const CREDENTIAL = /^(x-)?(api[-_]?key|(access|auth|api)?[-_]?token|client_secret|appid)$/i;
const MAX_PROBLEMS = 20;

export async function openApiReader(written: Part, name: string, file: string | undefined): Promise<Reader> {
  const document = await openDocument(written, name, file);
  const routes = new Routes(document, name);
  const operationOf = memoised((route: Route) => new Operation(document, route));
  const schemes = Object.values(document.part(document.part(document.root.components).securitySchemes));
  const credentials = new Set(schemes.map((scheme) => String(document.part(scheme).name)));

  const isAboutCredential = ({ kind, at: [, name, ...deeper] }: RequestProblem): boolean =>
    (kind === "missing" || kind === "unknown-parameter" || kind === "unknown-field") &&
    deeper.length === 0 &&
    (credentials.has(String(name)) || CREDENTIAL.test(String(name)) || (name === "key" && kind !== "missing"));

  function read(request: Incoming, { route, values }: Match): Reading {
    const operation = operationOf(route);
    const parameters = readParameters(operation.parameters, request, values);
    const problems = [...parameters.problems, ...checkBody(operation.body, request)]
      .filter((problem) => !isAboutCredential(problem))
      .slice(0, MAX_PROBLEMS);
    for (const problem of problems.filter(({ kind }) => kind === "unknown-parameter")) {
      if (routes.takes(String(problem.at[1]))) problem.takenElsewhere = true;
      if (!takesField(operation.body, String(problem.at[1]))) continue;
      problem.takenInBody = true;
      problem.message += ", and is described as a field of the body";
    }
    const { status, content } = operation.success(request.headers.accept);
    const refuse: Refuse = (wanted, reason) => {
      const described = operation.failure(wanted);
      return described && unlessTangled(() => refusal(described.status, reason, described.content));
    };

    function answer(seed: number): Answer {
      const grave = problems.filter(({ kind }) => !OVERLOOKED.has(kind));
      if (grave.length > 0) {
        const reason = `The stand-in refuses this request: ${grave.map(({ message }) => message).join("; ")}`;
        return { ...(refuse(400, reason) ?? usualRefusal(400, reason)), reason, source: "described", problems };
      }
      if (status === 204 || status === 205) return { reply: { status }, source: "described", problems };
      const sent = { route: route.name, parameters: parameters.values, body: request.body };
      const body = content && unlessTangled(() => successBody(content, sent, seed));
      if (!content || body === undefined) return { ...madeUp(request, status), problems };
      return { reply: { status, headers: { "content-type": content.type }, body }, source: "described", problems };
    }

    return {
      operation: route.name,
      problems,
      schema: content?.schema,
      ...(operation.has(204) && content && { mayBeBare: true }),
      answer,
      refuse,
    };
  }

  /** Descriptions leave out reads that services take. What a change of the record answers is the best guess at one. */
  function readUnlisted(request: Incoming, change: Match): Reading {
    const { problems } = unknownOperation(request, change, undefined);
    const { route, values } = change;
    const operation = operationOf(route);
    const { content } = operation.success(request.headers.accept);
    const sent = { route: route.name, parameters: readParameters(operation.parameters, request, values).values };
    function answer(seed: number): Answer {
      const body = content && unlessTangled(() => successBody(content, sent, seed));
      return { ...madeUp(request), ...(body !== undefined && { reply: { status: 200, body } }), problems };
    }
    return { operation: `GET ${route.template}`, problems, answer };
  }

  return (request) => {
    const match =
      routes.find(request, request.method) ?? (request.method === "HEAD" ? routes.find(request, "GET") : undefined);
    if (match) return unlessTangled(() => read(request, match));
    const change = request.method === "GET" && (routes.find(request, "PATCH") ?? routes.find(request, "PUT"));
    if (change) return unlessTangled(() => readUnlisted(request, change));
    return routes.covers(request) && !asksForToken(request)
      ? unknownOperation(request, routes.find(request), routes.nearest(request))
      : undefined;
  };
}

function unknownOperation({ method, address }: Incoming, other: Match | undefined, near: Near | undefined): Reading {
  const known = (other ?? near)?.route.name;
  const hint = known ? ` (it has ${known})` : "";
  const message = `the description has no operation ${method} ${address.pathname}${hint}`;
  const problems: RequestProblem[] = [
    {
      kind: other ? "unknown-method" : "unknown-operation",
      at: ["path"],
      message,
      ...(other ? { value: other.route.method } : near && { value: near.segment }),
    },
  ];
  const refused = usualRefusal(other ? 405 : 404, `The stand-in refuses this request: ${message}`);
  return { problems, answer: () => ({ ...refused, source: "described", problems }) };
}

/** A schema's branches are worked out as they are met, and some are too much work. That part then goes undescribed. */
function unlessTangled<Value>(compute: () => Value): Value | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof SchemaError) return undefined;
    throw error;
  }
}
