import type { Contract, Json } from "@toolpact/core";
import { compile } from "@toolpact/schema";
import type { Check, Violation } from "../checks/check.js";
import { inspect } from "../checks/judging.js";
import { outputSchema } from "../checks/output-schema.js";
import type { Knowledge } from "../learn/knowledge.js";
import { withoutValues } from "../read/cause.js";
import type { Exchange } from "../scenario.js";
import { objectOf } from "../values/leaves.js";
import { type Alias, inWords, spelt } from "./aliases.js";
import { type Delta, deltasOf } from "./deltas.js";
import { newsIn } from "./news.js";
import type { Verdict } from "./report.js";
import { comparable, readAlike, viewOf, works } from "./view.js";

/** One way in which the two sides' exchanges of a step differ. */
export interface Sign {
  verdict: Verdict;
  /** The same for every step of a tool that differs in this way. */
  key: string;
  /** For another answer or request. */
  delta?: Delta;
  /** For a check that only one side fails. */
  failed?: { check: Check; violation: Violation };
}

/** A version, as far as reading its answers goes. */
export interface Speaker {
  contracts: ReadonlyMap<string, Contract>;
  /** Where its code lies, which is not where the other's does. */
  folder?: string | undefined;
}

export interface Judges {
  known: Knowledge;
  checks: readonly Check[];
  /** Whether an error of this check counts. */
  isError(check: Check, violation: Violation): boolean;
}

/** Holds two sides' exchanges against each other. */
export class Contrast {
  readonly #readOld: (value: Json) => Json;
  readonly #readNew: (value: Json) => Json;
  readonly #originals: ReadonlyMap<string, string>;

  constructor(
    readonly judges: Judges,
    readonly old: Speaker,
    readonly now: Speaker,
    /** What the new side calls the things that the old one made up. */
    aliases: readonly Alias[],
    readonly isNoise: (tool: string, at: string) => boolean,
  ) {
    // Either side may name either folder, since one of them may be where both are started.
    const folders = [old, now].flatMap(({ folder }) => folder ?? []).sort((a, b) => b.length - a.length);
    this.#readOld = inWords(new Map(), folders);
    this.#originals = new Map(aliases.map(({ leader, follower }) => [follower, leader]));
    this.#readNew = inWords(this.#originals, folders);
  }

  /** What each side's `earlier` answer to the same call held too is left out. */
  signs(old: Exchange, now: Exchange, earlier?: [Exchange, Exchange]): Sign[] {
    if (old.trouble === "rate-limited" || now.trouble === "rate-limited") return [];
    const { name } = old.tool;
    const schema = this.now.contracts.get(name)?.inputSchema;
    const isSame = readAlike(old, now) || spelt(old) === spelt(now, this.#originals);
    if (isSame && !this.#mayFailOtherwise(old, now)) return [];
    // What only one schema allows is a change to the definition, and is told as that.
    if (schema && this.#differs(name, "inputSchema") && allows(schema, now.input) !== old.valid) return [];
    if (!old.valid && this.#lacksNewField(name, now.input)) return [];

    const [before, after] = [this.#failures(old, this.old), this.#failures(now, this.now)];
    const fresh = after.find(({ check }) => !before.some((other) => other.check === check));
    const gone = before.find(({ check }) => !after.some((other) => other.check === check));
    if (fresh) return [{ verdict: "broken", key: `fails ${fresh.check.id} ${fresh.violation.cause}`, failed: fresh }];
    if (gone && (works(now) || !works(old)))
      return [{ verdict: "fixed", key: `passes ${gone.check.id} ${gone.violation.cause}`, failed: gone }];
    if (works(old) !== works(now)) {
      // To refuse what the schema forbids is right, and to take it is for `rejects-invalid` to judge.
      if (!old.valid)
        return [{ verdict: works(old) ? "fixed" : "changed", key: works(old) ? "refuses invalid" : "takes invalid" }];
      // How it meets a failing service is for `upstream-failure` to judge.
      if (old.step.replies?.some((reply) => "failure" in reply))
        return [{ verdict: "changed", key: `meets failure ${works(old)}` }];
      const failure = works(old) ? now : old;
      const cause = withoutValues(failure.admits ?? failure.text, failure.input);
      return [{ verdict: works(old) ? "broken" : "fixed", key: `${works(old) ? "fails" : "works"} ${cause}` }];
    }
    // Each release of a validator words its complaints anew.
    if (!old.valid || isSame) return [];
    const [one, other] = comparable(viewOf(old), viewOf(now));
    const [was, is] = earlier ? [newsIn(one, viewOf(earlier[0])), newsIn(other, viewOf(earlier[1]))] : [one, other];
    const deltas = deltasOf(this.#readOld(was), this.#readNew(is), (at) => this.isNoise(name, at));
    return deltas
      .filter((delta) => !this.#isDeclared(name, delta))
      .map((delta) => ({ verdict: "changed", key: `${delta.kind} ${delta.at}`, delta }));
  }

  /** A field that comes or goes with its place in the output schema is a change to the definition, and is told as that. */
  #isDeclared(tool: string, { kind, at }: Delta): boolean {
    const schemas = [this.old, this.now].map(({ contracts }) => contracts.get(tool)?.outputSchema);
    if ((kind !== "added" && kind !== "removed") || !at.startsWith("/output/") || schemas.includes(undefined))
      return false;
    const [was, is] = schemas.map((schema) =>
      JSON.stringify(schema).includes(`${JSON.stringify(at.split("/").at(-1))}:{`),
    );
    return was !== is && is === (kind === "added");
  }

  /** Input without a field that is newly required is refused for that, whatever else is wrong with it. */
  #lacksNewField(tool: string, input: Json): boolean {
    const [was = [], is = []] = [this.old, this.now].map(({ contracts }) =>
      [contracts.get(tool)?.inputSchema?.required ?? []].flat(),
    );
    return is.some((field) => !was.includes(field) && !Object.hasOwn(objectOf(input), `${field}`));
  }

  #mayFailOtherwise(old: Exchange, now: Exchange): boolean {
    return (
      Boolean(old.outcome.faults?.length || now.outcome.faults?.length || old.flaw || now.flaw) ||
      this.#differs(old.tool.name, "outputSchema")
    );
  }

  #differs(tool: string, schema: "inputSchema" | "outputSchema"): boolean {
    const [one, other] = [this.old, this.now].map(({ contracts }) => contracts.get(tool)?.[schema]);
    return one !== other && JSON.stringify(one) !== JSON.stringify(other);
  }

  #failures(exchange: Exchange, { contracts }: Speaker): { check: Check; violation: Violation }[] {
    const { known, checks, isError } = this.judges;
    // Both sides are called by the old definition, but each answers for its own output schema.
    const own = {
      ...exchange,
      tool: { ...exchange.tool, contract: contracts.get(exchange.tool.name) ?? exchange.tool.contract },
    };
    return checks.flatMap((check) => {
      const violation = inspect(check, check === outputSchema ? own : exchange, known);
      return violation && isError(check, violation) ? [{ check, violation }] : [];
    });
  }
}

function allows(schema: Contract["inputSchema"], input: Json): boolean {
  try {
    return compile(schema)(input).length === 0;
  } catch {
    // The comparison of definitions reports a schema that can't be used.
    return false;
  }
}
