import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { Certified } from "../../entity/Certified";
import { RoleIcon } from "../../entity/EntityLink";
import { titleOf } from "../../entity/labels";
import { ASSET_ROLES } from "../../entity/roles";
import { graphql } from "../../gql";
import { describeError } from "../../ui/describeError";
import { InlineError, Loading } from "../../ui/States";
import { useMapView } from "../useMapView";
import classes from "./tree.module.css";

const FindOnMapDocument = graphql(`
  query FindOnMap($text: String!, $roles: [EntityRole!]) {
    search(text: $text, filter: { roles: $roles }, first: 50) {
      totalCount
      nodes { id name role lifecycle { state } parent { id name } }
    }
  }
`);

/** Most of the tree is never read, so finding in it is a search. */
export function Found({ text }: { text: string }) {
  const { t } = useTranslation();
  const { selected, searchWith } = useMapView();
  const variables = { text, roles: ASSET_ROLES };
  const [{ data, error }] = useQuery({ query: FindOnMapDocument, variables });
  if (error) return <InlineError>{describeError(error, t)}</InlineError>;
  if (!data) return <Loading />;
  const { nodes, totalCount } = data.search;
  return (
    <div className={classes.found}>
      <p role="status">{t("search.count", { count: totalCount })}</p>
      {nodes.map((asset) => (
        <Link
          key={asset.id}
          to="/"
          search={searchWith({ at: undefined, selected: asset.id })}
          title={asset.name}
          data-selected={asset.id === selected || undefined}
        >
          <RoleIcon of={asset.role} size={14} />
          <span>{asset.name}</span>
          {asset.lifecycle?.state === "CERTIFIED" && <Certified />}
          <small>{asset.parent && titleOf(asset.parent)}</small>
        </Link>
      ))}
      {totalCount > nodes.length && (
        <Link to="/search" search={{ q: text, role: ASSET_ROLES }}>
          {t("map.lists.all")}
        </Link>
      )}
    </div>
  );
}
