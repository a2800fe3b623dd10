const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 365 * DAY],
  ["month", 30 * DAY],
  ["week", 7 * DAY],
  ["day", DAY],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
];

/** A time in the past in its largest whole unit, as `Intl.RelativeTimeFormat` takes it. */
export function elapsed(ms: number): [number, Intl.RelativeTimeFormatUnit] {
  const found = UNITS.find(([, length]) => ms >= length);
  return found ? [-Math.floor(ms / found[1]), found[0]] : [0, "second"];
}
