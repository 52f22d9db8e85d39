import { createHash } from "node:crypto";
import type { Courier, Delivery } from "@toolpact/service";
import type { CreateEmailOptions } from "resend";
import { z } from "zod";

const Accepted = z.object({ id: z.string().min(1) });
const Reason = z.object({ name: z.string(), message: z.string() }).transform((e) => `${e.name}: ${e.message}`);

export async function send(
  email: CreateEmailOptions,
  { apiKey, baseUrl }: { apiKey: string; baseUrl: string },
  deliver: Courier,
): Promise<Delivery<{ id: string }>> {
  const { Resend } = await import("resend");
  const client = new Resend(apiKey, { baseUrl });
  // The key is the email's own digest, so a repeat sends nothing, whichever call or process makes it.
  const idempotencyKey = createHash("sha256").update(JSON.stringify(email)).digest("hex");
  // The client writes the request but doesn't carry it: its errors can't tell "never left" from "may have arrived".
  client.fetchRequest = (path, request = {}) =>
    deliver({
      service: "Resend",
      url: baseUrl + path,
      request,
      effect: "idempotent-write",
      success: Accepted,
      reason: Reason,
      classify(reason) {
        if (reason.startsWith("concurrent_idempotent_requests")) return "outcome_unknown";
        return /^\w+_quota_exceeded/.test(reason) ? "rejected" : undefined;
      },
    }) as never;
  return client.emails.send(email, { idempotencyKey }) as never;
}
