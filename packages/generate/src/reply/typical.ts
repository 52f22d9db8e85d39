import {
  type ArrayBranch,
  accepts,
  type Branch,
  itemShape,
  type Json,
  type JsonObject,
  normalise,
  type ObjectBranch,
  type SchemaOrBoolean,
  type Shape,
} from "@toolpact/schema/internal";
import { layoutOf } from "../make/layout.js";
import { setProperty } from "../make/object.js";
import { type Made, Series } from "../make/scope.js";
import { choicesIn, makeBranch, makeValue } from "../make/value.js";
import { COUNTS, calmValues, DELIVERED, FAILED, HIDES, SETTLED, tellsFailure } from "./signals.js";

const MAX_FULL_DEPTH = 6;
const MAX_FULL_VALUES = 3000;
/** These tell one record from the next, so they are never the description's one example. */
const TELLS_APART = /(^|_)(id|uuid|key|name|title|label|number)$|[a-z]Id$/;

const WORD_OR_DATE = /^([a-z_]+|\d{4}-\d\d-\d\d.*)$/i;

export interface TypicalOptions {
  /** Decides the values of records that have an id, so that one record is the same in every reply. */
  seed?: number | undefined;
  /** Decides the rest. */
  key?: string | undefined;
  /** The length of the outermost lists. Default: 2. */
  length?: number | undefined;
  /** Values to try first for a field. `nesting` counts the lists and the records with an id that are around its record. */
  known?: ((name: string, nesting: number) => Json[]) | undefined;
  /** Whether to prefer the schema's own examples. Default: true. */
  examples?: boolean | undefined;
  /** An example of the whole reply. Its words and dates stand where the schema only says "text". */
  like?: unknown;
  /** The reply is a failure, so the fields that tell of one are filled. */
  failed?: boolean | undefined;
}

interface Place {
  options: TypicalOptions;
  /** A hash of the way here, from the start or from the nearest id. */
  key: number;
  name: string;
  like: unknown;
  nesting: number;
  above: readonly Branch[];
  made: { count: number };
}

/** The reply of a service that is well: every field present, no list empty, no error and no next page. */
export function typicalReply(schema: SchemaOrBoolean, options: TypicalOptions = {}): Json | undefined {
  return typicalIn(normalise(schema), startAt("", options));
}

/** A typical value of one branch, as the field of this name. */
export function typicalOf(branch: Branch, name: string): Made {
  return typicalBranch(branch, startAt(name, {}));
}

function startAt(name: string, options: TypicalOptions): Place {
  return {
    options,
    key: hashed(`/${options.key}`, options.seed),
    name,
    like: options.like,
    nesting: 0,
    above: [],
    made: { count: 0 },
  };
}

function typicalIn(shape: Shape, place: Place): Made {
  const { ordinary, shallow, all } = choicesIn(shape);
  const unstated = ordinary[0]?.implied && all.find((branch) => branch.kind === "string");
  let failure: Made;
  for (const branch of unstated ? [unstated] : isCramped(place) ? shallow : ordinary) {
    const value = typicalBranch(branch, place);
    if (place.above.length === 0 && !place.options.failed && tellsFailure(value)) failure ??= value;
    else if (value !== undefined) return value;
  }
  return failure ?? makeValue(shape, seriesAt(place).begin("plain", place.name));
}

function typicalBranch(branch: Branch, place: Place): Made {
  place.made.count++;
  if (branch.kind !== "object" && branch.kind !== "array") return typicalScalar(branch, place);
  if (place.above.filter((one) => one === branch).length > 1) return makeBranch(branch, seriesAt(place).begin("least"));
  const value = branch.kind === "object" ? typicalObject(branch, place) : typicalArray(branch, place);
  const plainlyFits =
    branch.also.length + branch.excluded.length === 0 &&
    (branch.kind === "array"
      ? !branch.unique && branch.contains.length === 0
      : branch.minProperties === 0 && branch.maxProperties === Infinity);
  return value !== undefined && (plainlyFits || accepts(branch, value))
    ? value
    : makeBranch(branch, seriesAt(place).begin("full", place.name));
}

function typicalScalar(branch: Branch, place: Place): Made {
  const { name, options } = place;
  if (branch.kind === "enum") {
    const stated = branch.values.filter((value) => value !== null);
    const hopeful = stated.filter((value) => !FAILED.test(String(value)));
    if (stated.includes(false) && HIDES.test(name)) return false;
    return (
      stated.find((value) => SETTLED.test(String(value)) || DELIVERED.test(String(value))) ??
      seriesAt(place).random.pick(hopeful.length > 0 ? hopeful : stated) ??
      null
    );
  }
  const wishes = TELLS_APART.test(name)
    ? [seriesAt(place).random.between(1000, 999_999)]
    : options.examples === false
      ? []
      : [
          ...(branch.notes.examples ?? []),
          ...(typeof place.like === "string" && WORD_OR_DATE.test(place.like) ? [place.like] : []),
        ];
  return (
    wishes.find((wish) => wish !== "" && accepts(branch, wish)) ??
    makeBranch(branch, seriesAt(place).begin("full", name))
  );
}

function typicalArray(branch: ArrayBranch, place: Place): Made {
  const usual = isCramped(place) ? 0 : place.nesting === 0 ? (place.options.length ?? 2) : 1;
  const length = Math.min(Math.max(usual, branch.minItems, branch.prefix.length), branch.maxItems);
  const within = { ...place, nesting: place.nesting + 1, above: [...place.above, branch] };
  if (length > MAX_FULL_VALUES) return undefined;
  const items = Array.from({ length }, (_, index) =>
    typicalIn(itemShape(branch, index), {
      ...within,
      key: hashed(`/${index}`, place.key),
      like: partOf(place.like, 0),
    }),
  );
  return items.includes(undefined) ? undefined : (items as Json[]);
}

function typicalObject(branch: ObjectBranch, place: Place): Made {
  const { fields, isMap } = layoutOf(branch);
  if (isMap && fields.length === 0) return branch.others.length === 0 ? {} : undefined;
  const above = [...place.above, branch];
  const lean = isCramped(place) || place.above.includes(branch);
  const known = (name: string, shape: Shape): Made =>
    place.options.known?.(name, place.nesting).find((value) => accepts(shape, value));
  const idShape = branch.properties.get("id");
  const id = idShape && (known("id", idShape) ?? typicalIn(idShape, { ...place, name: "id", above }));
  const key = id === undefined ? place.key : hashed(`#${id}`, place.options.seed);
  const nesting = place.nesting + Number(id !== undefined);
  const { options, made } = place;
  const object: JsonObject = {};
  for (const { name, shape, required } of fields) {
    const calm = calmFor(name, options).filter((value) => (value === undefined ? !required : accepts(shape, value)));
    let value = name === "id" ? id : calm.length > 0 ? calm[0] : known(name, shape);
    if (value === undefined && calm.length === 0 && (required || !lean)) {
      value = typicalIn(shape, {
        options,
        key: hashed(name, key),
        name,
        like: partOf(place.like, name),
        nesting,
        above,
        made,
      });
    }
    if (value !== undefined) setProperty(object, name, value);
    else if (required) return undefined;
  }
  return withTrueCounts(object, branch);
}

const calmFor = (name: string, { failed }: TypicalOptions): (Json | undefined)[] =>
  failed ? (calmValues(name)[0] === true ? [false] : []) : calmValues(name);

/** A client that reads pages until it has the total would never stop. */
function withTrueCounts(object: JsonObject, branch: ObjectBranch): JsonObject {
  const list = Object.hasOwn(object, "id") ? undefined : Object.values(object).find(Array.isArray);
  for (const [name, shape] of list ? branch.properties : []) {
    if (list && COUNTS.test(name) && name in object && accepts(shape, list.length)) object[name] = list.length;
  }
  return object;
}

const partOf = (example: unknown, key: string | number): unknown =>
  example instanceof Object ? Reflect.get(example, key) : undefined;

const isCramped = ({ above, made }: Place): boolean => above.length > MAX_FULL_DEPTH || made.count > MAX_FULL_VALUES;

const seriesAt = ({ key }: Place): Series => new Series(key >>> 0);

function hashed(text: string, start = 0): number {
  let hash = start;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}
