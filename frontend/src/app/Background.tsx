import { useEffect } from "react";
import { followChanges } from "../api/followChanges";
import { Confirmations } from "../ui/confirm";
import { Toasts } from "../ui/toast";

/** What every page has and none needs for its first paint. */
export default function Background({ follows }: { follows: boolean }) {
  useEffect(() => (follows ? followChanges() : undefined), [follows]);
  return (
    <>
      <Toasts />
      <Confirmations />
    </>
  );
}
