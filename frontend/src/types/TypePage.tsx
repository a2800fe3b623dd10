import { Button } from "@mantine/core";
import { Link, Navigate, useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { Inbox, Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { FoundAssets } from "../browse/FoundAssets";
import { typeLabel } from "../entity/labels";
import { useAbilities } from "../session/useAbilities";
import { EmptyState } from "../ui/States";
import { DefinitionPage } from "./DefinitionPage";

export function TypePage() {
  const { t } = useTranslation();
  const { name } = useParams({ from: "/shell/types/$name" });
  const { form } = useSearch({ from: "/shell/types/$name" });
  const navigate = useNavigate({ from: "/types/$name" });
  const { canEdit } = useAbilities();
  const create = canEdit && (
    <Button
      leftSection={<Plus />}
      renderRoot={(props) => <Link to="/types/$name/new" params={{ name }} {...props} />}
    >
      {t("types.entity.new", { kind: typeLabel(name, t) })}
    </Button>
  );
  return (
    <DefinitionPage
      name={name}
      home={{ label: t("types.title"), link: { to: "/types" } }}
      form={form}
      onForm={(form) => navigate({ search: (old) => ({ ...old, form }) })}
      action={({ category }) => category === "ENTITY" && create}
    >
      {({ category }) =>
        category === "CLASSIFICATION" ? (
          <Navigate to="/classifications/$name" params={{ name }} replace />
        ) : (
          category === "ENTITY" && (
            <FoundAssets
              title={t("types.instances")}
              filter={{ types: [name] }}
              empty={
                <EmptyState
                  icon={Inbox}
                  title={t("types.noInstances")}
                  text={t("types.noInstancesHint")}
                />
              }
            />
          )
        )
      }
    </DefinitionPage>
  );
}
