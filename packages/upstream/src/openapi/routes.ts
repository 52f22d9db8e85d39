import { unescape as unescapeUri } from "node:querystring";
import { isRecord } from "@toolpact/core";
import { DescriptionError } from "../description-error.js";
import type { Incoming } from "../messages.js";
import type { Document, Part } from "./document.js";

const METHODS = ["get", "put", "post", "delete", "patch", "head", "options", "trace"];
const PLACEHOLDER_HOST = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|(.*\.)?example\.(com|org|net)|\{[^}]*\})(:.*)?$|^$/;
const USUAL_PREFIX = /^(api|www)\./i;
/** Parameters that services let run over several segments, though OpenAPI has no way to say so. */
const SPANS = /^(.*path|ref|branch|.*\+|\+.*)$/i;

export interface Route {
  /** `GET /orders/{id}`. */
  name: string;
  method: string;
  template: string;
  segments: string[];
  /** Its last fixed segment. Nearly every route is ruled out by a path that lacks it. */
  landmark: string;
  operation: Part;
  parameters: Part[];
  servers: Server[];
  patterns?: [exact: RegExp, spanning: RegExp];
}

interface Server {
  host: RegExp;
  /** The same with or without `api.` or `www.`, by which descriptions and clients often differ. */
  kin: RegExp;
  /** It stands for wherever the user runs the service. */
  anywhere: boolean;
  base: RegExp;
}

export interface Match {
  route: Route;
  values: Map<string, string>;
}

/** An operation whose path is a request's, but for one segment. */
export interface Near {
  route: Route;
  segment: string;
}

const literal = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const patternOf = (template: string, variable: (name: string) => string): string =>
  template
    .split(/\{([^}]*)\}/)
    .map((piece, index) => (index % 2 ? variable(piece) : literal(piece)))
    .join("");

export class Routes {
  readonly #routes: Route[] = [];
  readonly #ranksByLandmark = new Map<string, number[]>();
  readonly #servers = new Set<Server>();

  constructor(document: Document, name: string) {
    const outermost = serversIn(document.root) ?? [serverAt("", {})];
    for (const [path, written] of Object.entries(document.root.paths as Part)) {
      if (path.startsWith("x-")) continue;
      if (!path.startsWith("/")) throw new DescriptionError(`${name}: the path "${path}" must begin with a slash.`);
      const item = document.part(written);
      const template = path.replace(/(\{\?|[?#]).*/, "").replace(/\/$/, "");
      const segments = template.split("/");
      const landmark = segments.findLast((one) => !one.includes("{")) ?? "";
      for (const method of METHODS.filter((one) => item[one] !== undefined)) {
        const [operation, label] = [item[method], `${method.toUpperCase()} ${path}`];
        if (!isRecord(operation)) throw new DescriptionError(`${name}: ${label} must be an object.`);
        const parameters = parametersOf(document, [item.parameters, operation.parameters], `${name}: ${label}`);
        const servers = serversIn(operation) ?? serversIn(item) ?? outermost;
        for (const server of servers) this.#servers.add(server);
        this.#routes.push({
          name: label,
          method: method.toUpperCase(),
          template,
          segments,
          landmark,
          operation,
          parameters,
          servers,
        });
      }
    }
    if (this.#routes.length === 0) throw new DescriptionError(`${name} has no operation under its "paths".`);
    // Where two templates fit, the one that spells out more wins.
    const spelled = new Map(this.#routes.map((route) => [route, route.template.replace(/\{[^}]*\}/g, "").length]));
    this.#routes.sort((a, b) => (spelled.get(b) ?? 0) - (spelled.get(a) ?? 0));
    for (const [rank, { landmark }] of this.#routes.entries())
      this.#ranksByLandmark.get(landmark)?.push(rank) ?? this.#ranksByLandmark.set(landmark, [rank]);
  }

  /** With no `method`, an operation of any method. */
  find(request: Incoming, method?: string): Match | undefined {
    const { host, pathname } = request.address;
    const rests = new Map<Server, string[]>();
    for (const server of this.#servers) {
      const isOwn = server.host.test(host) || server.kin.test(host.replace(USUAL_PREFIX, ""));
      if (!request.direct && !server.anywhere && !isOwn) continue;
      const beneath = server.base.test(pathname) ? [pathname.replace(server.base, "")] : [];
      rests.set(server, request.direct ? [...beneath, pathname] : beneath);
    }
    const likely = [...new Set(pathname.split("/"))]
      .flatMap((segment) => this.#ranksByLandmark.get(segment) ?? [])
      .sort((a, b) => a - b)
      .map((rank) => this.#routes[rank] as Route)
      .filter((route) => !method || route.method === method);
    for (const way of [0, 1] as const) {
      for (const route of likely) {
        route.patterns ??= [pathPattern(route, false), pathPattern(route, true)];
        for (const rest of route.servers.flatMap((server) => rests.get(server) ?? [])) {
          const found = route.patterns[way].exec(rest);
          if (found) return { route, values: valuesIn(route, found) };
        }
      }
    }
    return undefined;
  }

  takes(name: string): boolean {
    return this.#routes.some(({ parameters }) => parameters.some((one) => one.name === name && one.in === "query"));
  }

  nearest({ method, address }: Incoming): Near | undefined {
    const server = [...this.#servers].find(({ base }) => base.test(address.pathname));
    const asked = address.pathname.replace(server?.base ?? "", "").split("/");
    for (const route of this.#routes.filter((one) => one.method === method && one.segments.length === asked.length)) {
      const known = route.segments;
      const [segment, ...more] = asked.filter((one, index) => one !== known[index] && !known[index]?.includes("{"));
      if (segment && more.length === 0) return { route, segment: unescapeUri(segment) };
    }
    return undefined;
  }

  /** Whether a request that fits no operation was meant for this service, and not for another on the same host. */
  covers(request: Incoming): boolean {
    const { host, pathname } = request.address;
    const here = [...this.#servers].filter((server) => server.host.test(host));
    if (request.direct || here.some(({ base }) => base.test(pathname))) return true;
    if (here.length === 0) return false;
    // It may have the wrong base path, or none.
    const tails = pathname.split("/").map((_, index, all) => `/${all.slice(index + 1).join("/")}`);
    return tails
      .slice(0, 3)
      .some((tail) => this.find({ ...request, direct: true, address: new URL(`http://host${tail}`) }));
  }
}

function pathPattern({ template, parameters }: Route, spanning: boolean): RegExp {
  const spans = (name: string): boolean =>
    SPANS.test(name) || parameters.some((one) => one.name === name && one["x-multi-segment"] === true);
  const variable = (name: string): string =>
    !spanning || !spans(name) ? "([^/]+)" : template.endsWith(`{${name}}`) ? "(.*?)" : "(.+)";
  return new RegExp(`^${patternOf(template, variable)}/?$`);
}

function valuesIn({ template }: Route, found: RegExpExecArray): Map<string, string> {
  const names = [...template.matchAll(/\{([^}]*)\}/g)];
  return new Map(names.map(([, name = ""], index) => [name, unescapeUri(found[index + 1] ?? "")]));
}

/** An operation's own parameters replace those of its path. */
function parametersOf(document: Document, lists: unknown[], label: string): Part[] {
  const parameters = new Map<string, Part>();
  for (const list of lists.filter((one) => one != null)) {
    if (!Array.isArray(list)) throw new DescriptionError(`${label} must have a list as its "parameters".`);
    for (const parameter of list.map((one) => document.part(one))) {
      if (parameter.name == null || typeof parameter.in !== "string") {
        throw new DescriptionError(`${label} has a parameter without "name" or "in".`);
      }
      parameters.set(`${parameter.in} ${parameter.name}`, parameter);
    }
  }
  return [...parameters.values()];
}

function serversIn({ servers }: Part): Server[] | undefined {
  const listed = Array.isArray(servers) ? servers.filter(isRecord) : [];
  if (listed.length === 0) return undefined;
  return listed.map(({ url = "", variables }) => serverAt(String(url), isRecord(variables) ? variables : {}));
}

function serverAt(written: string, variables: Part): Server {
  const variable = (name: string): Part => (isRecord(variables[name]) ? variables[name] : {});
  // A variable may hold a whole address or several segments, which only its default can show.
  const url = written.replace(/\{([^}]*)\}/g, (whole, name: string) => {
    const usual = String(variable(name).default ?? "");
    return usual.includes("/") ? usual : whole;
  });
  const [, host = "", path = ""] = /^(?:[^/]*\/\/)?([^/]*)(.*)$/.exec(url.replace(/^\.\/?/, "/")) ?? [];
  const choices = (name: string): string => {
    const members = variable(name).enum;
    return Array.isArray(members) ? `(?:${members.map((one) => literal(String(one))).join("|")})` : "[^/]+";
  };
  const bare = host.replace(/:(80|443|\{[^}]*\})$/, "");
  const hostPattern = (name: string): RegExp =>
    new RegExp(`^${/^\{[^}]*\}$/.test(name) ? "$." : patternOf(name, choices)}(:\\d+)?$`, "i");
  return {
    host: hostPattern(bare),
    kin: hostPattern(bare.replace(USUAL_PREFIX, "")),
    anywhere: PLACEHOLDER_HOST.test(host) || (host.startsWith("{") && !host.includes(".")),
    base: new RegExp(`^${patternOf(path.replace(/\/$/, ""), choices)}(?=/|$)`),
  };
}
