import { useFormat } from "../i18n/useFormat";

/** How long ago it was, with the exact time for whoever points at it. */
export function Ago({ time }: { time: string }) {
  const format = useFormat();
  return (
    <time dateTime={time} title={format.time(time)}>
      {format.ago(time)}
    </time>
  );
}
