import type { ElicitResult } from "@modelcontextprotocol/client";
import { type Approver, isRecord, type Json } from "@toolpact/core";
import { printable } from "../text.js";

const YES = /^(y|yes|ok|true|approved?|confirm(ed)?|accept|allow|proceed|continue)$/i;
export const DECLINE: ElicitResult = { action: "decline" };

/** A call in flight, as far as a server's question about it is concerned. */
export interface Asker {
  tool: string;
  input: unknown;
  approve?: Approver | undefined;
}

/** Answers a server's `elicitation/create`. A form that asks for more than a yes is declined. */
export async function answerElicitation(params: unknown, { tool, input, approve }: Asker): Promise<ElicitResult> {
  if (!approve || !isRecord(params) || params.mode === "url") return DECLINE;
  const content = sayYes(params.requestedSchema);
  if (!content) return DECLINE;
  const answers = Object.keys(content).length > 0 ? `\nThe answer will be ${JSON.stringify(content)}.` : "";
  try {
    const decision = await approve({ tool, input: input as Json, preview: printable(`${params.message}${answers}`) });
    return (isRecord(decision) ? decision.approved : decision) === true ? { action: "accept", content } : DECLINE;
  } catch {
    return DECLINE;
  }
}

/** Fills in the fields that a form insists on, or its only field. Options such as "also delete backups" are left alone. */
function sayYes(form: unknown): ElicitResult["content"] {
  const { properties, required } = isRecord(form) ? form : {};
  const fields = Object.entries(isRecord(properties) ? properties : {});
  const content: NonNullable<ElicitResult["content"]> = {};
  for (const [name, field] of fields) {
    const needed = Array.isArray(required) && required.includes(name);
    const value = isRecord(field) && (needed || fields.length === 1) ? yesFor(field) : undefined;
    if (value !== undefined) content[name] = value;
    else if (needed) return undefined;
  }
  return content;
}

function yesFor(field: Record<string, unknown>): string | number | boolean | undefined {
  if (field.type === "boolean") return true;
  const titled = Array.isArray(field.oneOf) ? field.oneOf.filter(isRecord).map((choice) => choice.const) : [];
  const choices: unknown[] = Array.isArray(field.enum) ? field.enum : titled;
  return (choices.find((choice) => YES.test(String(choice))) ?? field.default) as string | number | undefined;
}
