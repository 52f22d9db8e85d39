import type { Caller } from "../play/caller.js";
import type { Exchange } from "../scenario.js";
import type { Session, Subject } from "../subject.js";
import { Disguise } from "./disguise.js";
import { Follower } from "./follow.js";
import type { Tape } from "./tape.js";

interface Players {
  old: Subject;
  /** The new version's session, which is closed afterwards. */
  candidate: Session;
  /** Whether no session sees what another writes. */
  apart: boolean;
}

/**
 * Plays the tape on the new version, and again on the old one. That second run only tells noise from change, so it
 * starts when the new version first deviates, and leaves out the readers that haven't.
 */
export async function replay(
  caller: Caller,
  { exchanges }: Tape,
  { old, candidate, apart }: Players,
  workers?: number,
): Promise<{ control: Follower; other: Follower }> {
  const disguised = (salt: string): Disguise | undefined => (apart ? undefined : new Disguise(exchanges, salt));
  let second: Promise<void> | undefined;
  function startSecond(): void {
    second ??= old.open().then((session) => control.follow(session).finally(() => session.close()));
    // It is awaited below.
    second.catch(() => {});
  }
  function skips(step: number): boolean {
    const { tool } = exchanges[step] as Exchange;
    return !tool.writes && !other.deviating.has(tool);
  }
  const control: Follower = new Follower(caller, exchanges, {
    workers,
    disguise: disguised("again"),
    skips,
    awaits: (step) => other.passes(step),
  });
  const other = new Follower(caller, exchanges, {
    workers,
    disguise: disguised("new"),
    ...(apart && { onDeviation: startSecond }),
  });

  await other.follow(candidate).finally(() => candidate.close());
  if (other.deviating.size > 0) startSecond();
  await second;
  return { control, other };
}
