import { useNavigate } from "@tanstack/react-router";
import { useNarrowing } from "../browse/useNarrowing";

type Open = { form?: "domain" | "layer" | "edit"; rule?: string };

/** Forms are opened and closed through the address, over whichever page is shown. */
export function useForms() {
  const navigate = useNavigate();
  const { find, q, role } = useNarrowing();
  const show = (open: Open, replace: boolean) =>
    navigate({ to: ".", search: { find, q, role, ...open }, replace, resetScroll: false });
  return { open: (open: Open) => show(open, false), close: () => show({}, true) };
}
