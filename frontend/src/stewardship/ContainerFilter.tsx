import { useTranslation } from "react-i18next";
import { useQuery } from "urql";
import { EntityLink } from "../entity/EntityLink";
import { EntityPicker } from "../entity/EntityPicker";
import { titleOf } from "../entity/labels";
import { CONTAINER_ROLES } from "../entity/roles";
import { graphql } from "../gql";
import { useLanguage } from "../i18n/useLanguage";
import { RemoveButton } from "../ui/RemoveButton";
import classes from "./stewardship.module.css";

const ContainerDocument = graphql(`
  query FilteringContainer($id: ID!, $language: String) { entity(id: $id) { ...EntityTitle } }
`);

type Props = { id: string | undefined; onChange: (id: string | undefined) => void };

/** The picker stays while a container is chosen, and so keeps the focus. */
export function ContainerFilter({ id, onChange }: Props) {
  const { t } = useTranslation("stewardship");
  const [{ data, fetching }] = useQuery({
    query: ContainerDocument,
    variables: { id: id ?? "", language: useLanguage() },
    pause: !id,
  });
  const container = data?.entity?.id === id ? data?.entity : undefined;
  return (
    <>
      <div className={classes.picker}>
        <EntityPicker
          label={t("within.label")}
          placeholder={t(id ? "picker.replace" : "within.everywhere")}
          roles={CONTAINER_ROLES}
          onPick={(picked) => onChange(picked.id)}
        />
      </div>
      {id && (container || !fetching) && (
        <div className={classes.chosen}>
          {container ? <EntityLink entity={container} /> : t("errors.NOT_FOUND")}
          <RemoveButton
            name={container ? titleOf(container) : t("within.filter")}
            onClick={() => onChange(undefined)}
          />
        </div>
      )}
    </>
  );
}
