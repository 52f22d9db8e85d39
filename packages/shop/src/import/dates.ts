import { CellError } from "./options.js";

export type DateOrder = "dmy" | "mdy" | "ymd";

const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME =
  /[t ,]+(?:at )?(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(?:z|utc|gmt)?(?:([+-])(\d\d?):?(\d\d)?)?$/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const DAY_MS = 86_400_000;
/** Day 0 of the numbers that spreadsheets keep for dates. */
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

function dayIn(order: DateOrder, parts: string[]): number | undefined {
  const [year = "", month = "", day = ""] = [..."ymd"].map((letter) => parts[order.indexOf(letter)]);
  if (!/^(\d\d|[12]\d{3})$/.test(year) || day.length > 2) return undefined;
  const monthIndex = /^\d/.test(month)
    ? Number(month) - 1
    : MONTHS.findIndex((name) => month.length > 2 && name.startsWith(month));
  const date = new Date(Date.UTC(Number(year) + (Number(year) < 70 ? 2000 : 0), monthIndex, Number(day)));
  return date.getUTCMonth() === monthIndex && date.getUTCDate() === Number(day) ? date.getTime() : undefined;
}

function ordersFor(date: string): DateOrder[] {
  if (/^\d{4}/.test(date)) return ["ymd"];
  if (/^\d+\. ?\d+\./.test(date)) return ["dmy"];
  return /^\d\d-\d\d-\d\d$/.test(date) ? ["dmy", "mdy", "ymd"] : ["dmy", "mdy"];
}

function timeOfDay([
  ,
  hour = "0",
  minute = "0",
  second = "0",
  half,
  side,
  zoneHours = "0",
  zoneMinutes = "0",
]: string[]): number {
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) return Number.NaN;
  const hours = half ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : Number(hour);
  const offset = (side === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return ((hours * 60 + Number(minute) - offset) * 60 + Number(second)) * 1000;
}

/** Each moment that the text may mean. `order` is left out where it says nothing of how the file writes dates. */
export function readingsOf(written: string): { time: number; order?: DateOrder }[] {
  const text = written.slice(0, 80).toLowerCase().replace(/\s+/g, " ");
  if (/^[2-6]\d{4}([.,]\d+)?$/.test(text)) {
    return [{ time: SPREADSHEET_EPOCH + Math.round(Number(text.replace(",", ".")) * 86_400) * 1000 }];
  }
  if (/^1\d{9}(\d{3})?$/.test(text)) return [{ time: Number(text.padEnd(13, "0")) }];
  const clock = TIME.exec(text);
  const date = text
    .slice(0, clock?.index)
    .replace(WEEKDAY, "")
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  const parts = date.replace(/(?<=\d)(st|nd|rd|th)\b|\.$/g, "").split(/[-/., ]+/);
  if (parts.length !== 3) return [];
  const isTelling = !/^\d{4}|[a-z]/.test(date);
  return ordersFor(date)
    .map((order) => ({
      time: (dayIn(order, parts) ?? Number.NaN) + timeOfDay(clock ?? []),
      order: isTelling ? order : undefined,
    }))
    .filter(({ time }) => !Number.isNaN(time));
}

/** In ISO 8601. A time with no zone is taken as UTC. `endOfDay` is for a last day, which counts whole. */
export function parseDate(text: string, order: DateOrder | undefined, endOfDay = false): string {
  const readings = readingsOf(text);
  const [first] = readings;
  if (!first) throw new CellError("is not a date. Write it like 2025-03-04 or 2025-03-04 15:30");
  const meant = readings.every(({ time }) => time === first.time) ? first : readings.find((one) => one.order === order);
  if (!meant) {
    const options = readings.map((one) => `--date-order ${one.order}`).join(" or ");
    throw new CellError(`could have the day or the month first. Say which: ${options}`);
  }
  return new Date(meant.time + (endOfDay && meant.time % DAY_MS === 0 ? DAY_MS - 1 : 0)).toISOString();
}
