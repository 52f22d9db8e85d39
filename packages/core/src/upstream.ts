import type { Json, JsonSchema } from "./json.js";

export interface UpstreamRequest {
  method: string;
  url: string;
  /** By lower-case name. */
  headers: Record<string, string>;
  /** Its JSON, a form's fields, or else its text. */
  body?: Json;
}

export interface UpstreamReply {
  status: number;
  headers?: Record<string, string>;
  /** Text is sent as it is, unless the headers call it JSON. Anything else is sent as JSON. */
  body?: Json;
}

/** A status, a dropped connection, or no answer. */
export type UpstreamFailure = 400 | 401 | 404 | 429 | 500 | 502 | "drop" | "stall";

/** Where a failure's reason stands when no description says: `error.message`, `error`, or the whole body. */
export type ReasonStyle = "nested" | "flat" | "text";

/** A failure answers each request that it is meant for, so retries fail too. A reply answers only the first. */
export type ScriptedReply = {
  /**
   * An operation, such as `GET /orders/{id}`, or a place among the call's requests, from 0, where those with one method
   * and path count once. Default: any request.
   */
  to?: string | number;
} & (UpstreamReply | { failure: UpstreamFailure; style?: ReasonStyle });

/** One way in which a request breaks the service's description. */
export interface RequestProblem {
  /**
   * `unknown-field` is a field that the description neither lists nor forbids. `no-alternative` is an object that has
   * none of the sets of fields of which it needs one, and `conflict` one with fields that exclude each other.
   * `wrong-style` is a list that is repeated where it should be joined, or that looks joined where it should be repeated.
   */
  kind:
    | "unknown-operation"
    | "unknown-method"
    | "unknown-parameter"
    | "unknown-field"
    | "forbidden-field"
    | "missing"
    | "no-alternative"
    | "wrong-type"
    | "conflict"
    | "not-a-member"
    | "wrong-format"
    | "wrong-pattern"
    | "out-of-bounds"
    | "wrong-style"
    | "wrong-media-type";
  /** `path`, `query`, `header` or `body`, then the keys within it. */
  at: (string | number)[];
  message: string;
  /**
   * What was sent there. Of an unknown operation, the one segment that keeps its path from being known, if one does. Of
   * an unknown method, one that the path has.
   */
  value?: Json;
  /** A field that was left out, and is made for just this kind of value, or is its name spelt otherwise. */
  belongsIn?: string;
  /** Set on an unknown parameter that another operation takes. */
  takenElsewhere?: true;
  /** Set on an unknown parameter that its own operation takes as a field of the body. */
  takenInBody?: true;
}

/** A request that a tool made, and what became of it. */
export interface UpstreamExchange {
  request: UpstreamRequest;
  reply: UpstreamReply | "drop" | "stall";
  /**
   * `made-up`: nothing says what the service would answer. `described`: from its OpenAPI description, which also
   * refuses a request that breaks it. `recorded`: from a HAR file. `handler`: from a sandbox's own code.
   */
  source: "made-up" | "described" | "recorded" | "handler" | "scripted" | "live";
  /** As the description spells it: `GET /orders/{id}`. */
  operation?: string;
  problems: RequestProblem[];
  /** The reason that the stand-in gave for a failure. */
  reason?: string;
  /** How that reason was written, where no description said. */
  style?: ReasonStyle;
  /** It asks for an access token. Clients keep those, so scripts pass it by and don't count it. */
  signsIn?: true;
  /** What the description allows as the body of a success. */
  schema?: JsonSchema;
  /** Set where the description also allows a success with no body, as 204. */
  mayBeBare?: true;
}

/** Stands in for the web services that a session's tools call. It can't tell calls apart, so make one at a time. */
export interface Upstream {
  /** Begins a call: forgets the requests so far, and sets the replies that differ from the usual ones. */
  script(replies: readonly ScriptedReply[]): Promise<void>;
  /** Ends the call, and gives its requests in order. */
  take(): Promise<UpstreamExchange[]>;
}
