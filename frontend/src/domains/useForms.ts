import { useNavigate } from "@tanstack/react-router";

type Open = { form?: "domain" | "layer" | "edit"; rule?: string };

/** Forms are opened and closed through the address, over whichever page is shown. */
export function useForms() {
  const navigate = useNavigate();
  return {
    open: (search: Open) => navigate({ to: ".", search, resetScroll: false }),
    close: () => navigate({ to: ".", search: {}, replace: true, resetScroll: false }),
  };
}
