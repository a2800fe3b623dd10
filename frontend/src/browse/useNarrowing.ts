import { useNavigate, useSearch } from "@tanstack/react-router";
import * as v from "valibot";
import { type Narrowing, narrowing } from "./params";

/** The filters of a tree and of the list beside it, which are kept in the address. */
export function useNarrowing() {
  const search = useSearch({ strict: false });
  const navigate = useNavigate();
  return {
    ...v.parse(narrowing, search),
    narrow: (change: Narrowing) =>
      navigate({ to: ".", search: { ...search, ...change }, replace: true, resetScroll: false }),
  };
}
