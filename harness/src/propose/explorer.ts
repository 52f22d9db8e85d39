import type { Json } from "@toolpact/core";
import type { Focus, Knowledge } from "../learn/knowledge.js";
import type { Supply } from "../learn/sources.js";
import { asksToWait } from "../model/roles.js";
import { hurried, type ToolModel } from "../model/tool.js";
import { wasStoodIn } from "../read/served.js";
import type { Exchange, Plan } from "../scenario.js";
import type { Random } from "../values/random.js";
import { byChance, crossed, inFullCompany, oneAtATime, packed } from "./lanes.js";
import { isHeavy, ReadBack } from "./read-back.js";
import { Repairs } from "./repairs.js";
import { sweep } from "./sweep.js";

/** A reader's inputs are chosen this many at a time, however many are then sent side by side. */
const BATCH = 8;
const CHANCE_EVERY = 3;
const TRIED_KEPT = 2_000;
/** A write is bulky when it is this many characters longer than one that fills in every field. */
const BULKY = 200;
/** The first bulky writes reach the schema's own bounds, so they are made whatever they weigh. */
const BULKY_ALWAYS = 8;
const NEIGHBOURS = 4;
/** As a share of a tool's inputs. */
const EXTRA_IDS = 0.4;
/** In characters an input: a listing this long makes each write slow. */
const CROWDED = 100;

type Lane = () => Json | undefined;

const sizeOf = (input: Json): number => JSON.stringify(input).length;

/** Spends one tool's inputs. Nothing that it chooses depends on the clock. */
export class Explorer implements Focus {
  /** The calls that count against `runs`. */
  inputs = 0;
  /** An input with every optional field that is known to work. */
  full: Json | undefined;
  readonly readBack = new ReadBack(this);
  readonly repairs = new Repairs(this);
  readonly #tried = new Set<string>();
  readonly #swept = new Map<Supply, number>();
  #lanes: { planned: Lane[]; spare: Lane; chance: () => Json } | undefined;
  /** Bulky writes would slow every call after them, so they wait for the end. Undefined once that has come. */
  #putOff: Json[] | undefined = [];

  constructor(
    readonly tool: ToolModel,
    readonly known: Knowledge,
    readonly random: Random,
  ) {}

  /** Whether it has used less than this share of its inputs. */
  within(share: number): boolean {
    const { invalidCalls, broken } = this.known.of(this.tool);
    return this.inputs + invalidCalls < share * this.known.settings.runs * (broken ? 0.3 : this.#crowded ? 0.5 : 1);
  }

  /** Whether this input is valid and yet to be tried. From then on it counts as tried. */
  claim(input: Json): boolean {
    const text = JSON.stringify(input);
    if (this.#tried.has(text) || !this.tool.accepts(input)) return false;
    if (this.#tried.size < TRIED_KEPT) this.#tried.add(text);
    return true;
  }

  /** Once the state has changed, an old input may give a new answer. */
  startOver(): void {
    this.#lanes = undefined;
    this.#tried.clear();
  }

  /** Sends inputs, and reads back what they wrote. */
  send(inputs: Json[]): Plan<Exchange[]> {
    this.inputs += inputs.length;
    return this.#send(inputs);
  }

  *#send(inputs: Json[]): Plan<Exchange[]> {
    const { tool, known } = this;
    const waits = [...tool.fields.values()].filter((field) => asksToWait(field, tool.contract));
    const exchanges = yield inputs.map((input) => ({ tool: tool.name, input: hurried(tool, input, waits) }));
    for (const exchange of exchanges) {
      if (!known.of(tool).reached && !exchange.withheld) this.repairs.note(exchange);
      if (tool.writes && exchange.worked && !wasStoodIn(exchange)) yield* this.readBack.after(exchange);
    }
    return exchanges;
  }

  /** The planned lanes, up to `share` of its inputs. */
  *explore(share: number): Iterable<Plan<unknown>> {
    let turn = 0;
    yield* this.#batches(() => {
      const { planned, chance } = this.#openLanes();
      if (!this.within(share)) return undefined;
      const byLuck = ++turn % (CHANCE_EVERY * planned.length) === 0 ? chance() : undefined;
      if (byLuck !== undefined && this.claim(byLuck)) return byLuck;
      for (const _ of planned) {
        planned.push(planned.shift() as Lane);
        const input = this.#nextNew(planned.at(-1) as Lane);
        if (input !== undefined) return input;
      }
      return undefined;
    });
  }

  /** The planned lanes, and then whatever is left of `share` once every call is counted. */
  *fill(share: number): Iterable<Plan<unknown>> {
    const { tool, known } = this;
    yield* this.explore(share);
    const room = Math.ceil(share * known.settings.runs) - known.of(tool).calls;
    let turn = 0;
    yield* this.#batches(() => {
      const { spare, chance } = this.#openLanes();
      if (++turn > room || !this.within(share) || isHeavy(known, tool)) return undefined;
      return (turn % CHANCE_EVERY > 0 ? this.#nextNew(spare) : undefined) ?? chance();
    });
  }

  /** Asks about the ids that the server has shown and that its share of inputs didn't get to. */
  *finishIds(): Iterable<Plan<unknown>> {
    const next = sweep(this, this.#swept, (field, { wins }) => this.known.isFree(field) === false && wins > 0);
    let left = this.known.of(this.tool).broken ? 0 : EXTRA_IDS * this.known.settings.runs;
    yield* this.#batches(() => (left-- > 0 ? this.#nextNew(next) : undefined));
  }

  /** Makes the writes that were put off, and then reads once more. */
  *catchUp(): Iterable<Plan<unknown>> {
    const bulky = this.#putOff ?? [];
    this.#putOff = undefined;
    const rest = bulky.slice(BULKY_ALWAYS).sort((a, b) => sizeOf(a) - sizeOf(b));
    for (const input of bulky.slice(0, BULKY_ALWAYS)) yield this.send([input]);
    for (const input of rest) if (this.within(1) && !isHeavy(this.known, this.tool)) yield this.send([input]);
    const last = this.known.writes.at(-1);
    if (bulky.length > 0 && last?.tool === this.tool) yield this.readBack.after(last, { always: true });
  }

  *#batches(next: Lane): Iterable<Plan<unknown>> {
    const { tool, known } = this;
    for (;;) {
      const batch: Json[] = [];
      while (batch.length < (tool.writes ? 1 : BATCH)) {
        const input = next();
        if (input === undefined) break;
        const isBulky = tool.writes && known.of(tool).reached && sizeOf(input) > sizeOf(tool.shapes.most) + BULKY;
        const waits = isBulky && this.#putOff && this.#putOff.length < known.settings.runs;
        (waits ? this.#putOff : batch)?.push(input);
        if (!waits) this.inputs++;
      }
      if (batch.length === 0) return;
      yield this.#send(batch);
    }
  }

  #nextNew(lane: Lane): Json | undefined {
    let input = lane();
    while (input !== undefined && !this.claim(input)) input = lane();
    return input;
  }

  #openLanes(): { planned: Lane[]; spare: Lane; chance: () => Json } {
    if (this.#lanes) return this.#lanes;
    const experience = this.known.of(this.tool);
    const follow = (open: (focus: Focus) => Iterable<Json>, needsSuccess = true): Lane => {
      let inputs: Iterator<Json, undefined> | undefined;
      return () => {
        if (experience.reached || !needsSuccess) inputs ??= open(this)[Symbol.iterator]();
        return inputs?.next().value;
      };
    };
    const random = byChance(this);
    const known = sweep(this, this.#swept);
    this.#lanes = {
      planned: [
        follow(packed, false),
        follow(oneAtATime),
        known,
        follow((focus) => inFullCompany(focus, this.full)),
        // A reader's fault is as likely to lie in one row of the server's data as in its input.
        ...(this.tool.writes ? [] : [known]),
        () => (experience.reached ? undefined : this.repairs.next()),
      ],
      spare: follow(crossed),
      chance: () => random.next().value,
    };
    return this.#lanes;
  }

  /** Whether the run's writes have piled up in an answer that this writer's neighbours give. */
  get #crowded(): boolean {
    const { tool, known } = this;
    const isFull = (reader: ToolModel): boolean => known.of(reader).volume.latest > CROWDED * known.settings.runs;
    const neighbours = tool.writes ? known.relatedTo(tool).slice(0, NEIGHBOURS) : [];
    return neighbours.some((other) => [...known.of(other).shownBy].some(isFull));
  }
}
