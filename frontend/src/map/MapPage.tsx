import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { Page, WithSidebar } from "../ui/Page";
import { ErrorState, Loading } from "../ui/States";
import { usePageTitle } from "../ui/usePageTitle";
import { NONE } from "./areas";
import { EmptyMap } from "./EmptyMap";
import { MapContent } from "./MapContent";
import { MapOutsetDocument } from "./outset";
import { Sidebar } from "./tree/Sidebar";
import { UsualGrouping } from "./useMapView";

export function MapPage() {
  const { t } = useTranslation();
  const [{ data, error }, refetch] = useQuery({ query: MapOutsetDocument });
  usePageTitle(t("map.title"));

  if (error) {
    return <ErrorState error={error} onRetry={() => refetch({ requestPolicy: "network-only" })} />;
  }
  if (!data) return <Loading />;
  if (data.dataMap.assetCount === 0) return <EmptyMap />;

  const hasDomains = data.dataMap.areas.nodes.some(({ id }) => id !== NONE);
  return (
    <UsualGrouping value={hasDomains ? "domain" : "system"}>
      <WithSidebar label={t("map.tree.title")} sidebar={<Sidebar />}>
        <Page>
          <MapContent hasDomains={hasDomains} />
        </Page>
      </WithSidebar>
    </UsualGrouping>
  );
}
