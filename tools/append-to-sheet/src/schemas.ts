import { wellFormed } from "@toolpact/service";
import { z } from "zod";

const Cell = z
  .union([z.string().max(1000).overwrite(wellFormed), z.number(), z.boolean()], {
    error: "must be a number, a boolean, or text of up to 1000 characters (empty for an empty cell)",
  })
  .describe("One cell, stored as it is: text is never read as a formula, a number or a date");

export const Append = z.strictObject({
  rows: z
    .array(z.array(Cell).min(1).max(30).describe("One row's cells, from the table's first column"))
    .min(1)
    .max(50)
    .describe("The rows to add, in order"),
  tab: z
    .string()
    .min(1)
    .max(100)
    .overwrite(wellFormed)
    .optional()
    .describe("The name of an existing tab, without added quotes. Leave it out for the first tab"),
});
export type Append = z.output<typeof Append>;

export const Appended = z.object({
  status: z.literal("appended").describe("Google Sheets stored every row"),
  range: z.string().min(1).describe("Where the rows landed, such as Orders!A8:C9"),
  row_count: z.int().min(1).describe("How many rows were added"),
});
export type Appended = z.output<typeof Appended>;
