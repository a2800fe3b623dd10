import { Link } from "@tanstack/react-router";
import { useTranslation } from "react-i18next";
import type { TypeCategory } from "../gql/graphql";
import { useFormat } from "../i18n/useFormat";
import { Fact, Facts } from "../ui/Facts";
import { typeLink } from "./categories";
import type { Definition } from "./definition";
import classes from "./types.module.css";

export function TypeLinks({ of, category }: { of: { name: string }[]; category?: TypeCategory }) {
  return (
    <span className={classes.links}>
      {of.map(({ name }) => (
        <Link key={name} {...typeLink(name, category)}>
          {name}
        </Link>
      ))}
    </span>
  );
}

export function DefinitionFacts({ type }: { type: Definition }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { category, superTypes, subTypes, entityTypes, relationship, role, service } = type;
  const words = category === "CLASSIFICATION" ? "classifications" : "types";
  const ends = { one: relationship?.one.typeName ?? "", two: relationship?.two.typeName ?? "" };
  return (
    <div className={classes.facts}>
      <Facts>
        {superTypes.length > 0 && (
          <Fact label={t(`${words}.superTypes`)}>
            <TypeLinks of={superTypes} category={category} />
          </Fact>
        )}
        {subTypes.length > 0 && (
          <Fact label={t(`${words}.subTypes`)}>
            <TypeLinks of={subTypes} category={category} />
          </Fact>
        )}
        {entityTypes.length > 0 && (
          <Fact label={t("types.entityTypes")}>
            <TypeLinks of={entityTypes} />
          </Fact>
        )}
        {role && <Fact label={t("types.role")}>{t(`roles.${role}`)}</Fact>}
        {relationship && (
          <>
            <Fact label={t("types.relationship.kind")}>
              {t(`types.relationship.kinds.${relationship.kind}`)}
            </Fact>
            <Fact label={t("types.relationship.propagation")}>
              {t(`types.relationship.propagations.${relationship.propagation}`, ends)}
            </Fact>
          </>
        )}
        {category === "BUSINESS_METADATA" && (
          <Fact label={t("types.inUse")}>{format.number(type.entityCount ?? 0)}</Fact>
        )}
        {service && <Fact label={t("types.service")}>{service}</Fact>}
      </Facts>
    </div>
  );
}
