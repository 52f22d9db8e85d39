export interface AwkwardText {
  label: string;
  text: string;
  /** The kind of text that it stands for in coverage. */
  kind?: RegExp;
}

export const NON_ASCII = /[^\0-\x7f]/;

/**
 * Text that breaks ordinary code, the likeliest first. None can do harm in a shell, a query or a path: there is no
 * command, separator or wildcard, and nothing that is absolute or climbs out of a folder.
 */
export const AWKWARD_TEXTS: readonly AwkwardText[] = [
  { label: "blank text", text: " ", kind: /^\s+$/ },
  { label: "regular-expression signs", text: "+a(b[c?", kind: /[([+?*]/ },
  { label: "percent signs", text: "100% %zz", kind: /%/ },
  { label: "a name on Object.prototype", text: "constructor" },
  { label: "quotes", text: `O'Neil "Jr`, kind: /['"]/ },
  { label: "several lines", text: "one\ntwo\n\nthree\n", kind: /\n/ },
  { label: "emoji", text: "🎉👩‍👩‍👧 ok 😀", kind: /\p{Extended_Pictographic}/u },
  { label: "the name of the prototype", text: "__proto__" },
  { label: "a backslash", text: "a\\q b\\", kind: /\\/ },
  { label: "text that looks like a number", text: "42" },
  { label: "text that looks like null", text: "null" },
  { label: "spaces around and within", text: "  two  Words " },
  { label: "right-to-left script", text: "שלום مرحبا", kind: /[\p{Script=Hebrew}\p{Script=Arabic}]/u },
  { label: "only punctuation", text: "?!" },
  { label: "one character", text: "a" },
  { label: "separators", text: "a, b: c/d.e" },
  { label: "long text", text: "amber river stone ".repeat(17).trim() },
  { label: "text that looks like zero", text: "0" },
  { label: "letters that change length with their case", text: "İSTANBUL Straße" },
  { label: "template signs", text: "{{x}} {0} $& $1" },
  { label: "markup", text: "<b> & co" },
  { label: "a method on Object.prototype", text: "toString" },
  { label: "URL signs", text: "q=1&2#3" },
  { label: "tabs and carriage returns", text: "a\tb\r\nc" },
  { label: "a NUL character", text: "nul\0led" },
  { label: "text with no Latin letter", text: "日本語" },
  { label: "combining and invisible characters", text: "e\u0301\u200b\u00a0x" },
  { label: "text that looks like a decimal", text: "-01.50e3" },
  { label: "text that looks like a boolean", text: "false" },
  { label: "text that looks like JSON", text: '{"a":[1]}' },
  { label: "one very long word", text: "x".repeat(5000) },
];
