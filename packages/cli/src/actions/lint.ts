import { printable } from "@toolpact/harness/reporters";
import { estimateTokens, type Finding, lint } from "@toolpact/lint";
import { colours, print, printJson } from "../output.js";
import { readProvider } from "../provider.js";
import { readContracts } from "../targets/index.js";
import type { Target, TargetOptions } from "../targets/kind.js";

interface LintOptions extends TargetOptions {
  provider: string;
  json?: boolean;
}

export async function run(targets: Target[], options: LintOptions): Promise<number> {
  const provider = readProvider(options.provider);
  const contracts = await readContracts(targets, options);
  const findings = lint(contracts, { provider });
  const tokens = contracts.reduce((sum, contract) => sum + estimateTokens(contract), 0);
  const errors = findings.filter(({ severity }) => severity === "error").length;
  if (options.json) printJson({ findings, tokens });
  else {
    const counts = [
      counted(contracts.length, "tool"),
      counted(errors, "error"),
      counted(findings.length - errors, "warning"),
    ];
    const cost = `The definitions cost about ${counted(tokens, "token")} a request (an estimate).`;
    print([...findings.map(formatFinding), `${counts.join(", ")} for ${provider}. ${cost}`].join("\n"));
  }
  return errors > 0 ? 1 : 0;
}

function formatFinding({ tool, rule, severity, path, message }: Finding): string {
  const label = severity === "error" ? colours.red(severity) : colours.yellow(severity);
  const place = `${colours.bold(printable(tool) || "(no name)")} ${printable(path)}`.trim();
  return `${label} ${place} ${colours.dim(`[${rule}]`)}\n  ${printable(message)}\n`;
}

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
