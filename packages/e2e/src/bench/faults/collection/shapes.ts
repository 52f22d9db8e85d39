import { z } from "zod";
import { type Family, surely, tool } from "../specimen.js";

const CARRIERS = ["post", "courier", "freight", "rail", "air", "barge", "bike", "drone"] as const;
const ZONES = ["city", "region", "country", "island", "europe", "america", "asia", "polar"] as const;

const Topic = z.object({
  title: z.string(),
  get children(): z.ZodOptional<z.ZodArray<typeof Topic>> {
    return z.array(Topic).optional();
  },
});
const depthOf = ({ children = [] }: z.output<typeof Topic>): number => 1 + Math.max(0, ...children.map(depthOf));

export const shapes: Family = (broken) => [
  tool("quote_delivery", "Quotes a delivery.", {
    fault: "output-schema",
    input: {
      carrier: z.enum(CARRIERS),
      zone: z.enum(ZONES),
      note: z.string().optional(),
      grams: z.int().min(1).max(9000),
    },
    output: { cents: z.int() },
    run: ({ carrier, zone, grams }) =>
      broken && carrier === "barge" && zone === "island" ? {} : { cents: 300 + grams },
  }),
  tool("plan_export", "Plans an export.", {
    fault: "no-crash",
    input: {
      format: z.enum(["csv", "json", "xml", "pdf", "html"]),
      zipped: z.boolean().optional(),
      signed: z.boolean().optional(),
      paper: z.enum(["a4", "letter", "legal"]).optional(),
    },
    run({ format, zipped, signed }) {
      const writer = broken && format === "xml" && zipped && signed ? undefined : { name: format };
      return `Writer: ${surely(writer).name}`;
    },
  }),
  tool("format_address", "Formats an address.", {
    fault: "no-crash",
    input: {
      street: z.string(),
      extras: z
        .object({
          geo: z.object({ lat: z.number(), accuracy: z.object({ metres: z.number() }).optional() }).optional(),
        })
        .optional(),
    },
    run: ({ street, extras }) =>
      `Address of ${street.length} signs, within ${(broken && extras?.geo ? surely(extras.geo.accuracy).metres : extras?.geo?.accuracy?.metres) ?? 50} m`,
  }),
  tool("describe_payment", "Describes a payment method.", {
    fault: "output-schema",
    input: {
      method: z.discriminatedUnion("kind", [
        z.object({ kind: z.literal("card"), last4: z.string().regex(/^\d{4}$/) }),
        z.object({ kind: z.literal("bank"), iban: z.string() }),
        z.object({ kind: z.literal("voucher"), expires: z.iso.date().nullable() }),
      ]),
    },
    output: { until: z.string() },
    run: ({ method }) => ({
      until: method.kind === "voucher" && (broken || method.expires) ? method.expires : "never",
    }),
  }),
  tool("find_peak", "Finds the largest sample.", {
    fault: "no-crash",
    input: { samples: z.array(z.number()) },
    output: { peak: z.number().nullable() },
    run: ({ samples }) => ({ peak: broken || samples.length > 0 ? samples.reduce((a, b) => Math.max(a, b)) : null }),
  }),
  tool("rank_labels", "Gives each label's place in the alphabet.", {
    fault: "output-schema",
    input: { labels: z.array(z.string().min(1)).max(30) },
    output: { places: z.array(z.int().min(1)).meta({ uniqueItems: true }) },
    run: ({ labels }) => ({ places: labels.map((label, index) => 1 + (broken ? labels.indexOf(label) : index)) }),
  }),
  tool("measure_outline", "Measures an outline's depth.", {
    fault: "no-crash",
    input: { root: Topic },
    run: ({ root }) => `Deepest heading: ${surely(["h1", "h2", "h3"][broken ? depthOf(root) - 1 : 0]).toUpperCase()}`,
  }),
  tool("seat_party", "Seats a party at one table.", {
    fault: "no-crash",
    input: {
      guests: z
        .array(z.object({ age: z.int().min(0).max(120) }))
        .min(1)
        .max(12),
      outside: z.boolean(),
    },
    run({ guests, outside }) {
      const table = [{ seats: 4 }, { seats: broken && outside ? 11 : 12 }].find(({ seats }) => seats >= guests.length);
      return `A table for ${surely(table).seats}`;
    },
  }),
];
