/** The most that one value may hold. A schema that demands more is refused, and a maximum beyond it isn't reached. */
export const MAX_CHARACTERS = 2 ** 20;
export const MAX_PATTERN_CHARACTERS = 2 ** 16;
export const MAX_MEMBERS = 10_000;
/** The work that one value may take, counted in values made or tried. */
export const MAX_STEPS = 100_000;
export const MAX_COUNT = 1_000_000;
