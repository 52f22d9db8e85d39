import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import { isRecord } from "@toolpact/core";
import { parseJson, printable } from "../text.js";
import { type Inbox, MAX_MESSAGE_SIZE, TOO_LARGE } from "./inbox.js";
import { type Command, type Supervised, supervise } from "./process.js";

const STDERR_KEPT = 4_000;
const GRACE_MS = 500;
/** A grandchild can hold a dead server's pipes open, so its last words are awaited only this long. */
const LAST_WORDS_MS = 200;
const MESSAGE_START = /\{\s*"(jsonrpc|result|error|id|method)"/g;
/** Only a client sends these, so on stdout one is the server's log of what it received. */
const OUR_METHODS = /^(initialize|server\/discover|tools\/(list|call)|notifications\/initialized)$/;

/** The SDK's own stdio transport drops what it can't parse and leaves grandchildren running. */
export class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  /** The end of the server's stderr. */
  stderr = "";
  readonly #inbox: Inbox;
  readonly #process: Supervised;
  #partialLine = "";
  #stopped: Promise<void> | undefined;

  constructor(command: Command, inbox: Inbox) {
    this.#inbox = inbox;
    this.#process = supervise(command);
    const { child } = this.#process;
    child.on("error", (error: NodeJS.ErrnoException) =>
      this.#died(
        error.code === "ENOENT"
          ? "was not found. Check the command and the folder it runs in"
          : `failed (${error.message})`,
      ),
    );
    child.on("exit", (status, signal) => {
      const died = (): void => this.#died(signal ? `was ended by ${signal}` : `exited with status ${status}`);
      child.on("close", died);
      setTimeout(died, LAST_WORDS_MS).unref();
    });
    child.stdin.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => this.#read(chunk));
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      this.stderr += chunk;
      if (this.stderr.length > 2 * STDERR_KEPT)
        this.stderr = this.stderr.slice(-STDERR_KEPT).replace(/^.{0,200}\n/, "");
    });
  }

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage): Promise<void> {
    this.#process.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  close(): Promise<void> {
    this.#stopped ??= this.#process.stop(this.#inbox.ended ? 0 : GRACE_MS).then(() => {
      this.#process.child.stdout.destroy();
      this.#process.child.stderr.destroy();
      this.onclose?.();
    });
    return this.#stopped;
  }

  #died(how: string): void {
    if (this.#stopped) return;
    this.#noise(this.#partialLine);
    const said = printable(this.stderr, STDERR_KEPT);
    const message = `The server's process ${how}.${said && ` Its stderr ends:\n${said}`}`;
    this.#inbox.end({ kind: "crashed", message });
    void this.close();
  }

  #read(chunk: string): void {
    const lines = chunk.split("\n");
    lines[0] = this.#partialLine + lines[0];
    this.#partialLine = lines.pop() ?? "";
    for (const line of lines) if (!this.#deliver(line)) this.#salvage(line);
    if (this.#partialLine.length <= MAX_MESSAGE_SIZE) return;
    this.#partialLine = "";
    this.#inbox.end(TOO_LARGE);
    void this.close();
  }

  #deliver(text: string): boolean {
    const message = parseJson(text);
    return this.#inbox.takeText(text, message) || this.#passOn(message);
  }

  #passOn(message: unknown): boolean {
    if (!isRecord(message) || !("jsonrpc" in message) || OUR_METHODS.test(String(message.method))) return false;
    this.onmessage?.(message as JSONRPCMessage);
    return true;
  }

  /** Noise without a newline runs into the message after it. */
  #salvage(line: string): void {
    const starts = line.includes('"jsonrpc"') ? [...line.slice(0, 65_536).matchAll(MESSAGE_START)].slice(0, 8) : [];
    const start = starts.find(({ index }) => {
      const message = parseJson(line.slice(index));
      return index > 0 && (this.#inbox.takeQuoted(message) || this.#passOn(message));
    });
    this.#noise(line.slice(0, start?.index));
  }

  #noise(text: string): void {
    if (!text.trim()) return;
    const message = `The server wrote ${JSON.stringify(printable(text, 300))} to stdout, which is for protocol messages alone. Log to stderr.`;
    this.#inbox.report({ check: "clean-stdout", message });
  }
}
