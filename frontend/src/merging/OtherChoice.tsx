import { Input } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { RoleIcon } from "../entity/EntityLink";
import { EntityPicker } from "../entity/EntityPicker";
import { kindAndPlace, titleOf } from "../entity/labels";
import { allows, type Guarded } from "../entity/viewpoint";
import type { EntityRole } from "../gql/graphql";
import { OptionText } from "../ui/SearchSelect";
import { mayHaveTwins } from "./kinds";
import classes from "./merging.module.css";
import { allowedWay, otherOf, type Pair, type Side, useTwinsOf } from "./twins";

/** The roles that the server takes for one kind. */
const KINDS: EntityRole[][] = [
  ["DATABASE", "SCHEMA"],
  ["TABLE", "TOPIC", "FILE"],
];

type Props = { asset: Side & Guarded; pair?: Pair; onChoose: (pair: Pair) => void };

/** Offers an asset's likely twins, and then all others of its kind. */
export function OtherChoice({ asset, pair, onChoose }: Props) {
  const { t } = useTranslation("merging");
  const { t: common } = useTranslation();
  const { id, role } = asset;
  const likely = useTwinsOf(id, { pause: !mayHaveTwins(role) });

  function pick(other: Side) {
    const twins = likely.find((it) => otherOf(it, id).id === other.id);
    const own = { duplicate: asset, original: other };
    const unguided = allows(asset, "DELETE") ? own : { duplicate: other, original: asset };
    onChoose(twins ? (allowedWay(twins) ?? twins) : unguided);
  }

  return (
    <>
      {likely.length > 0 && (
        <Input.Wrapper label={t("likely")} labelElement="div">
          {likely
            .map((twins) => otherOf(twins, id))
            .map((other) => (
              <button
                key={other.id}
                type="button"
                className={classes.offer}
                aria-pressed={!!pair && otherOf(pair, id).id === other.id}
                onClick={() => pick(other)}
              >
                <OptionText
                  icon={<RoleIcon of={other.role} />}
                  name={titleOf(other)}
                  note={kindAndPlace(other, common)}
                />
              </button>
            ))}
        </Input.Wrapper>
      )}
      <EntityPicker
        label={likely.length > 0 ? t("orAnother") : t("other", { name: titleOf(asset) })}
        autoFocus
        roles={role ? (KINDS.find((kind) => kind.includes(role)) ?? [role]) : undefined}
        exclude={[id]}
        onPick={pick}
      />
    </>
  );
}
