import { useLocation, useNavigate } from "@tanstack/react-router";
import { SearchBox } from "./box/SearchBox";

/** The box at the top of every page but the search page, which has its own. */
export function HeaderSearch() {
  const navigate = useNavigate();
  const onSearchPage = useLocation({ select: ({ pathname }) => pathname === "/search" });
  if (onSearchPage) return null;
  return <SearchBox onSearch={(q) => navigate({ to: "/search", search: { q: q || undefined } })} />;
}
