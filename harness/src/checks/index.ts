import { acceptsValid } from "./accepts-valid.js";
import type { Check } from "./check.js";
import { cleanStdout } from "./clean-stdout.js";
import { examples } from "./examples.js";
import { idempotent } from "./idempotent.js";
import { jsonOutput } from "./json-output.js";
import { noCrash } from "./no-crash.js";
import { noSecretLeak } from "./no-secret-leak.js";
import { outputSchema } from "./output-schema.js";
import { outputSize } from "./output-size.js";
import { parallelWrites } from "./parallel-writes.js";
import { property } from "./property.js";
import { protocol } from "./protocol.js";
import { readOnly } from "./read-only.js";
import { rejectsInvalid } from "./rejects-invalid.js";
import { relations } from "./relations/index.js";
import { responds } from "./responds.js";
import { unsentParameter } from "./upstream/unsent.js";
import { upstreamFailure } from "./upstream-failure.js";
import { upstreamReply } from "./upstream-reply.js";
import { upstreamRequest } from "./upstream-request.js";

/** Users put these ids in their configuration, so renaming one is a breaking change. */
export const checks: readonly Check[] = [
  outputSchema,
  jsonOutput,
  noCrash,
  acceptsValid,
  rejectsInvalid,
  responds,
  outputSize,
  cleanStdout,
  protocol,
  ...relations,
  examples,
  readOnly,
  idempotent,
  parallelWrites,
  noSecretLeak,
  property,
  upstreamRequest,
  upstreamFailure,
  upstreamReply,
  unsentParameter,
];

export const checkIds: readonly string[] = [...new Set(checks.map(({ id }) => id))];
