import type { RunContext } from "@toolpact/core";
import { z } from "zod";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** An address that a secret may travel to: https, or http on this machine. It has no closing slash. */
export const serviceUrl = z
  .url({ protocol: /^https?$/, abort: true })
  .refine((text) => {
    const { protocol, hostname, username, password } = new URL(text);
    return (protocol === "https:" || LOOPBACK.test(hostname)) && !username && !password;
  })
  .overwrite((text) => text.replace(/\/$/, ""));

export interface Settings<Values> {
  /** One setting as it was given, unchecked. */
  peek(options: object, key: keyof Values & string): string | undefined;
  /** All of them, checked. A missing or wrong one ends the call, and its value is never shown. */
  read(options: object, fail: RunContext<"not_configured">["fail"]): Values;
}

/**
 * Each setting comes from the factory's options or, if they leave it out, from the environment at each call.
 * `sources` gives each one's variable, and what it should hold.
 */
export function defineSettings<Shape extends Record<string, z.ZodType>>(
  shape: Shape,
  sources: Record<keyof Shape & string, [variable: string, meaning: string]>,
): Settings<z.output<z.ZodObject<Shape>>> {
  type Key = keyof Shape & string;
  const schema = z.object(shape);
  const given = (options: object, key: Key): unknown =>
    key in options ? Reflect.get(options, key) : process.env[sources[key][0]]?.trim() || undefined;

  return {
    peek: (options, key) => given(options, key as Key)?.toString(),
    read(options, fail) {
      const values = Object.fromEntries(Object.keys(shape).map((key) => [key, given(options, key)]));
      const { data, error } = schema.safeParse(values);
      if (!error) return data;
      const problems = [...new Set(error.issues.map(({ path }) => path[0] as Key))].map((key) => {
        const [variable, meaning] = sources[key];
        const name = key in options ? `The ${key} option` : variable;
        return `${name} is ${values[key] === undefined ? "not set" : "not valid"}: it must hold ${meaning}.`;
      });
      return fail("not_configured", `${problems.join(" ")} Nothing was written. Ask the operator to correct this.`);
    },
  };
}
