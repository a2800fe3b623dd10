/** In its two largest units, or to a tenth of a second if it is short. */
export function formatDuration(seconds: number, language: string): string {
  const part = (value: number, unit: string) =>
    value.toLocaleString(language, {
      style: "unit",
      unit,
      maximumFractionDigits: value < 1 ? 2 : 1,
    });
  if (seconds < 10) return part(seconds, "second");
  const whole = Math.round(seconds);
  const counts = Object.entries({
    hour: Math.floor(whole / 3600),
    minute: Math.floor(whole / 60) % 60,
    second: whole % 60,
  });
  const largest = counts.findIndex(([, count]) => count > 0);
  return counts
    .slice(largest, largest + 2)
    .flatMap(([unit, count]) => (count > 0 ? part(count, unit) : []))
    .join(" ");
}
