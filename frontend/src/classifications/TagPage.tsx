import { Button } from "@mantine/core";
import { Link, Navigate, useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { Search, Tag } from "lucide-react";
import { useTranslation } from "react-i18next";
import { FoundAssets } from "../browse/FoundAssets";
import { DefinitionPage } from "../types/DefinitionPage";
import { EmptyState } from "../ui/States";
import { useTagFamily } from "./useTags";

export function TagPage() {
  const { t } = useTranslation();
  const { name } = useParams({ from: "/shell/classifications/$name" });
  const { form } = useSearch({ from: "/shell/classifications/$name" });
  const navigate = useNavigate({ from: "/classifications/$name" });
  const family = useTagFamily(name);
  const unused = (
    <EmptyState
      icon={Tag}
      title={t("classifications.unused")}
      text={t("classifications.unusedHint")}
    >
      <Button variant="default" component={Link} to="/search">
        {t("notFound.action")}
      </Button>
    </EmptyState>
  );
  return (
    <DefinitionPage
      name={name}
      home={{ label: t("classifications.title"), link: { to: "/classifications" } }}
      form={form}
      onForm={(form) => navigate({ search: (old) => ({ ...old, form }) })}
      action={() => (
        <Button
          variant="default"
          leftSection={<Search />}
          renderRoot={(props) => <Link to="/search" search={{ tag: [name] }} {...props} />}
        >
          {t("classifications.search")}
        </Button>
      )}
    >
      {({ category }) =>
        category === "CLASSIFICATION" ? (
          <FoundAssets
            title={t("classifications.holders")}
            filter={{ classifications: [name] }}
            firstTags={family}
            empty={unused}
          />
        ) : (
          <Navigate to="/types/$name" params={{ name }} replace />
        )
      }
    </DefinitionPage>
  );
}
