import type { Session, Subject } from "../subject.js";

/** A session that has answered no more than this many reads, all of them soundly, is as good as new. */
const HARMLESS_READS = 3;

/** Holds the sessions on which findings are confirmed and shrunk, so that the one being explored is left alone. */
export class Lab {
  #reopens: boolean;
  #isClosed = false;
  #bench: Session | undefined;
  #wear = Number.POSITIVE_INFINITY;
  #spare: Promise<Session | undefined> | undefined;
  readonly #closing: Promise<unknown>[] = [];

  constructor(
    readonly subject: Subject,
    /** The session being explored, which has to serve where there can be no other. */
    readonly main: Session,
    /** Whether the run is long enough for a session that may never be used to be worth opening. */
    readonly keepsSpare = true,
  ) {
    this.#reopens = subject.reopens !== false;
  }

  get reopens(): boolean {
    return this.#reopens;
  }

  /** Whether a fresh session holds nothing that an earlier one wrote. */
  get forgets(): boolean {
    return this.#reopens && this.subject.forgets === true;
  }

  /** Whether the bench is as good as new. */
  get isFresh(): boolean {
    return this.#reopens && this.#wear <= HARMLESS_READS;
  }

  /** Notes what was played on the bench. Without a count of sound reads, it may have been anything. */
  use(soundReads = Number.POSITIVE_INFINITY): void {
    this.#wear += soundReads;
  }

  /** Opens the next session ahead of need. Only one that shares nothing can be opened at any time. */
  prepare(): void {
    if (this.forgets && this.keepsSpare) this.#spare ??= this.#open();
  }

  /** A session that may have been used. */
  async bench(): Promise<Session> {
    return this.#bench ?? this.fresh();
  }

  /** A session that has had no call. It is the bench from then on. */
  async fresh(): Promise<Session> {
    this.#wear = 0;
    const opening = this.#spare;
    this.#spare = undefined;
    this.#retire(this.#bench);
    const session = this.#reopens ? await (opening ?? this.#open()) : undefined;
    // A server that holds a port or a lock can't run twice.
    this.#reopens = session !== undefined;
    this.#bench = session ?? this.main;
    this.prepare();
    return this.#bench;
  }

  /** A run that ends in a throw leaves inquiries behind. A session opened for one would keep the process alive. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#retire(this.#bench);
    this.#retire(await this.#spare);
    await Promise.allSettled(this.#closing);
  }

  async #open(): Promise<Session | undefined> {
    if (this.#isClosed) return undefined;
    const session = await this.subject.open().catch(() => undefined);
    if (!this.#isClosed) return session;
    await session?.close().catch(() => {});
    return undefined;
  }

  #retire(session: Session | undefined): void {
    if (session && session !== this.main) this.#closing.push(session.close().catch(() => {}));
  }
}
