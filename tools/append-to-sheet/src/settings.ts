import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";
import type { ActorDefinition } from "@toolpact/core";
import { defineSettings, serviceUrl, type Timing } from "@toolpact/service";
import { z } from "zod";
import type { Append, Appended } from "./schemas.js";

export interface Options extends Timing, Pick<ActorDefinition<typeof Append, typeof Appended, never>, "approval"> {
  /** The spreadsheet's id, or its URL. */
  spreadsheet?: string;
  /** The path of a service account's JSON key file, or that file's text. */
  credentials?: string;
  baseUrl?: string;
}

const KeyFile = z.object({
  client_email: z.string().min(1),
  private_key: z.string().refine((pem) => createPrivateKey(pem).asymmetricKeyType === "rsa"),
  token_uri: serviceUrl.default("https://oauth2.googleapis.com/token"),
});
export type KeyFile = z.output<typeof KeyFile>;

function readKeyFile(source: string, context: z.RefinementCtx): KeyFile {
  try {
    const text = source.trimStart().startsWith("{") ? source : new TextDecoder().decode(readFileSync(source));
    return KeyFile.parse(JSON.parse(text));
  } catch {
    // The error's own text may quote the key.
    context.addIssue("unusable");
    return z.NEVER;
  }
}

export const settings = defineSettings(
  {
    spreadsheet: z
      .string()
      .overwrite((text) => /\/spreadsheets\/(?:u\/\d+\/)?d\/([\w-]{2,})/.exec(text)?.[1] ?? text)
      .regex(/^[\w-]+$/),
    credentials: z.string().transform(readKeyFile),
    baseUrl: serviceUrl.default("https://sheets.googleapis.com"),
  },
  {
    spreadsheet: ["GOOGLE_SHEET_ID", "a spreadsheet's id or URL"],
    credentials: [
      "GOOGLE_APPLICATION_CREDENTIALS",
      "the path of a service account's JSON key file, or that file's text",
    ],
    baseUrl: ["GOOGLE_SHEETS_BASE_URL", "an https URL, or an http one on loopback"],
  },
);
