import type { Random } from "../random.js";
import { digits, type Flavour } from "./flavour.js";

const two = (random: Random, min: number, max: number): string => digits(random.between(min, max), 2);
const day = (random: Random): string => `${random.between(2019, 2027)}-${two(random, 1, 12)}-${two(random, 1, 28)}`;
const clock = (random: Random): string => `${two(random, 0, 23)}:${two(random, 0, 59)}:${two(random, 0, 59)}`;

export const date: Flavour = {
  simplest: "2000-01-01",
  ordinary: day,
  edges: [
    "2024-02-29",
    "2023-12-31",
    "2024-01-31",
    "2023-01-01",
    "2023-02-28",
    "2024-03-31",
    "2024-04-30",
    "2024-12-30",
    "1970-01-01",
    "1969-12-31",
    "9999-12-31",
    "0001-01-01",
    "2000-02-29",
    "2038-01-20",
  ],
};

const MOMENTS = [
  "2024-02-29T12:00:00+05:30",
  "2023-12-31T23:59:59.999-08:00",
  "2024-02-29T00:00:00Z",
  "2024-01-01T00:00:00+14:00",
  "2023-12-31T23:59:59Z",
  "2024-01-31T23:59:59.123456Z",
  "2024-03-31T02:30:00+01:00",
  "2024-04-30T00:00:00+00:00",
  "1970-01-01T00:00:00Z",
  "1969-12-31T23:59:59Z",
  "9999-12-31T23:59:59Z",
  "0001-01-01T00:00:00Z",
  "2038-01-19T03:14:08Z",
];

export const dateTime: Flavour = {
  simplest: "2000-01-01T00:00:00Z",
  ordinary: (random) => `${day(random)}T${clock(random)}Z`,
  edges: MOMENTS,
  sized: (length) => `${"2024-02-29T12:00:00.".padEnd(length - 1, "0").replace(/\.$/, "")}Z`,
};

/** The same moments with part of each cut away. */
function cut(part: RegExp): Flavour {
  const trim = (moment: string): string => moment.replace(part, "");
  const edges = [...new Set(MOMENTS.map(trim))];
  return { simplest: trim(dateTime.simplest), ordinary: (random) => trim(dateTime.ordinary(random)), edges };
}

export const localDateTime = cut(/(Z|[+-]\d\d:\d\d)$/);
export const time = cut(/^.*T/);
export const localTime = cut(/^.*T|(Z|[+-]\d\d:\d\d)$/g);

export const duration: Flavour = {
  simplest: "P0D",
  ordinary: (random) => `P${random.between(1, 30)}DT${random.between(1, 23)}H`,
  edges: ["PT0S", "P1Y2M3DT4H5M6S", "P2W", "P1M", "PT36H", "PT90M", "P9999Y"],
};

export const timeZone: Flavour = {
  simplest: "UTC",
  ordinary: (random) => random.pick(["UTC", "Europe/Paris", "America/Chicago", "Asia/Tokyo"]),
  edges: ["Asia/Kathmandu", "Pacific/Kiritimati", "America/St_Johns"],
};
