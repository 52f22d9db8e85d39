import { checks } from "../checks/index.js";
import { isMoot } from "../checks/shared/stand-in.js";
import type { HarnessOptions } from "../options.js";
import { drive } from "../schedule/drive.js";
import { Lockout } from "../schedule/lockout.js";
import { type Cast, Run } from "../schedule/run.js";
import { conduct } from "../schedule/schedule.js";
import type { Session, Subject } from "../subject.js";
import { Random } from "../values/random.js";
import { races } from "./races.js";
import { ranking } from "./ranking.js";
import { Tape } from "./tape.js";

/** Explores a session, and keeps every call. */
export async function record(
  subject: Subject,
  session: Session,
  cast: Cast,
  options: HarnessOptions & { seed: number },
): Promise<{ run: Run; tape: Tape }> {
  // What a race leaves behind is chance, and would part any two runs from there on. So races come last.
  const last = checks.filter((check) => races(check) && options.severities?.[check.id] !== "off");
  const severities = { ...options.severities, ...Object.fromEntries(last.map(({ id }) => [id, "off" as const])) };
  const tape = new Tape();
  const run = new Run({ ...subject, reopens: false }, session, { ...cast, recorder: tape }, { ...options, severities });
  await conduct(run);

  const { known } = run;
  const lockout = new Lockout(run);
  tape.rankingsFrom = tape.exchanges.length;
  for (const tool of known.tools) {
    const plan = ranking({ tool, known, random: new Random(options.seed, `${tool.name} ranking`) });
    await drive(run, lockout, [{ tool, plan }], 1);
  }

  tape.racesFrom = tape.exchanges.length;
  for (const check of last) {
    for (const tool of [...cast.reported].filter((one) => !isMoot(check, known.of(one).traffic))) {
      const random = new Random(options.seed, `${tool.name} ${check.id}`);
      for (const plan of check.propose?.({ tool, known, random }, "reached") ?? [])
        await drive(run, lockout, [{ tool, plan, check }], 1);
    }
  }
  return { run, tape };
}
