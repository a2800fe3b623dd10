import { useDocumentTitle } from "@mantine/hooks";

export function usePageTitle(title: string | undefined) {
  useDocumentTitle(title ? `${title} · Gazetteer` : "Gazetteer");
}
