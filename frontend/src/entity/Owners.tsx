import { useTranslation } from "react-i18next";
import type { EntityTitleFragment } from "../gql/graphql";
import { Muted } from "../ui/Facts";
import { EntityLink } from "./EntityLink";

type Props = { owners: EntityTitleFragment[]; ownerName: string | null | undefined };

/** The people and teams in the catalog, or else the bare name that the source system gave. */
export function Owners({ owners, ownerName }: Props) {
  const { t } = useTranslation();
  if (owners.length > 0) return owners.map((owner) => <EntityLink key={owner.id} entity={owner} />);
  return ownerName || <Muted>{t("entity.noOwner")}</Muted>;
}
