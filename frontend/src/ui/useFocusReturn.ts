import { useEffect, useState } from "react";

/** When the component goes away with the focus in it, gives the focus back to what had it before. */
export function useFocusReturn() {
  const [opener] = useState(() => document.activeElement);
  useEffect(
    () => () => {
      setTimeout(() => {
        if (document.activeElement === document.body && opener instanceof HTMLElement) {
          opener.focus({ preventScroll: true });
        }
      });
    },
    [opener],
  );
}
