import type { ActorDefinition } from "@toolpact/core";
import { defineSettings, serviceUrl, type Timing } from "@toolpact/service";
import { z } from "zod";
import { Address, type Email, type Sent } from "./schemas.js";

export interface Options extends Timing, Pick<ActorDefinition<typeof Email, typeof Sent, never>, "approval"> {
  apiKey?: string;
  /** `help@shop.example` or `Shop <help@shop.example>`. */
  from?: string;
  replyTo?: string | undefined;
  /** Default: any. A domain doesn't include its subdomains. */
  allowedDomains?: string[] | undefined;
  baseUrl?: string;
}

const NAMED = /^[^<>\p{Cc}]*<(.+)>$/u;
export const addressIn = (mailbox: string): string => NAMED.exec(mailbox)?.[1] ?? mailbox;
export const domainOf = (address: string): string => address.slice(address.indexOf("@") + 1).toLowerCase();

export const Mailbox = z.string().refine((text) => Address.safeParse(addressIn(text)).success);
const Domains = z.preprocess(
  (list) => (typeof list === "string" ? list.match(/[^\s,;]+/g) : list),
  z.array(z.string().transform(domainOf).pipe(z.string().regex(z.regexes.domain))),
);

export const settings = defineSettings(
  {
    apiKey: z.string().regex(/^[!-~]+$/),
    from: Mailbox,
    replyTo: Mailbox.optional(),
    allowedDomains: Domains.optional(),
    baseUrl: serviceUrl.default("https://api.resend.com"),
  },
  {
    apiKey: ["RESEND_API_KEY", "a Resend API key"],
    from: ["EMAIL_FROM", "a sender on a domain that Resend has verified, such as Shop <help@shop.example>"],
    replyTo: ["EMAIL_REPLY_TO", "one email address"],
    allowedDomains: ["EMAIL_ALLOWED_DOMAINS", "domains with commas between them, such as shop.example,partner.example"],
    baseUrl: ["RESEND_BASE_URL", "an https URL, or an http one on loopback"],
  },
);
