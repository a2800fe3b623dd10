/** A moment as a `datetime-local` input holds it: in the reader's zone, to the minute. */
export function toLocalInput(moment: string | null | undefined): string {
  const time = new Date(moment ?? Number.NaN);
  if (Number.isNaN(time.getTime())) return "";
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function fromLocalInput(text: string): string | null {
  const time = new Date(text);
  return Number.isNaN(time.getTime()) ? null : time.toISOString();
}
