import { z } from "zod";

/** Half of a surrogate pair is legal in JSON but not in UTF-8 or a URL, so it becomes U+FFFD. */
export const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, "\uFFFD");

/** Text of up to `maxLength` code points, which is up to twice as many UTF-16 units. */
export const nonBlankText = (maxLength: number): z.ZodString =>
  z.string().max(maxLength).regex(/\S/, "must not be blank").overwrite(wellFormed);
