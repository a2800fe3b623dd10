import { Box, Button, NativeSelect } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { Plus, Waypoints } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { send } from "../../api/send";
import { TermChips } from "../../entity/Chips";
import { EntityField } from "../../entity/EntityField";
import type { PickedEntity } from "../../entity/EntityPicker";
import { Removable } from "../../entity/edit/EditableChips";
import { useChange } from "../../entity/edit/useChange";
import { titleOf } from "../../entity/labels";
import { useEditable } from "../../entity/viewpoint";
import { graphql } from "../../gql";
import type { TermRelationKind } from "../../gql/graphql";
import { Card, CardFooter } from "../../ui/Card";
import { Count } from "../../ui/Count";
import { Fact, Facts } from "../../ui/Facts";
import { FormDialog } from "../../ui/FormDialog";
import { EmptyState } from "../../ui/States";
import type { Term } from "../entryQuery";
import { type Entry, namesOf } from "../names";
import { type Relation, RelationGraph } from "./RelationGraph";
import { KINDS } from "./relationLayout";
import classes from "./term.module.css";

const DRAWN_AT_FIRST = 14;
/** Below this there is no room for three terms side by side, and a list reads better. */
const NARROWEST_GRAPH = 600;

const RelateDocument = graphql(`
  mutation RelateTerms($id: ID!, $kind: TermRelationKind!, $other: ID!) {
    termRelate(id: $id, kind: $kind, other: $other) { userErrors { ...Mistake } }
  }
`);

const UnrelateDocument = graphql(`
  mutation UnrelateTerms($id: ID!, $kind: TermRelationKind!, $other: ID!) {
    termUnrelate(id: $id, kind: $kind, other: $other) { userErrors { ...Mistake } }
  }
`);

export function RelationsCard({ entry, term }: { entry: Entry; term: Term }) {
  const { t } = useTranslation();
  const editable = useEditable();
  const { run } = useChange();
  const { ref, width } = useElementSize();
  const [isAdding, setIsAdding] = useState(false);
  const [isWhole, setIsWhole] = useState(false);
  const all = term.relations.flatMap(({ kind, terms }) =>
    terms.map((it) => ({ kind, other: it.entity })),
  );
  const shown = isWhole ? all : all.slice(0, DRAWN_AT_FIRST);

  function remove({ kind, other }: Relation) {
    const relation = { id: entry.id, kind, other: other.id };
    run(() => send(UnrelateDocument, relation), {
      done: t("glossary.relations.removed", { name: namesOf(other).title }),
      undo: () => send(RelateDocument, relation),
    });
  }

  const header = (
    <>
      <h2>{t("glossary.relations.title")}</h2>
      <Count value={all.length} />
      {editable && (
        <Button
          variant="default"
          ml="auto"
          leftSection={<Plus />}
          onClick={() => setIsAdding(true)}
        >
          {t("glossary.relations.add")}
        </Button>
      )}
    </>
  );
  return (
    <Card header={header} className={classes.relations}>
      <Box ref={ref} py="sm" my="auto">
        {all.length === 0 && (
          <EmptyState
            icon={Waypoints}
            title={t("glossary.relations.none")}
            text={t("glossary.relations.noneHint")}
          />
        )}
        {all.length > 0 && width >= NARROWEST_GRAPH && (
          <RelationGraph
            entry={entry}
            relations={shown}
            width={width}
            onRemove={editable ? remove : undefined}
          />
        )}
        {all.length > 0 && width > 0 && width < NARROWEST_GRAPH && (
          <RelationList relations={shown} onRemove={remove} />
        )}
      </Box>
      {shown.length < all.length && (
        <CardFooter>
          {t("paging.shown", { shown: shown.length, total: all.length })}
          <Button variant="default" onClick={() => setIsWhole(true)}>
            {t("paging.more")}
          </Button>
        </CardFooter>
      )}
      {isAdding && <RelationDialog entry={entry} onClose={() => setIsAdding(false)} />}
    </Card>
  );
}

function RelationList(props: { relations: Relation[]; onRemove: (relation: Relation) => void }) {
  const { t } = useTranslation();
  const kinds = new Set(props.relations.map(({ kind }) => kind));
  return (
    <Box px="lg" py="sm">
      <Facts>
        {[...kinds].map((kind) => (
          <Fact key={kind} label={t(`glossary.relations.kinds.${kind}`)}>
            {props.relations
              .filter((it) => it.kind === kind)
              .map((it) => (
                <Removable
                  key={it.other.id}
                  name={titleOf(it.other)}
                  onRemove={() => props.onRemove(it)}
                >
                  <TermChips terms={[it.other]} />
                </Removable>
              ))}
          </Fact>
        ))}
      </Facts>
    </Box>
  );
}

function RelationDialog({ entry, onClose }: { entry: Entry; onClose: () => void }) {
  const { t } = useTranslation();
  const { run, busy, problem } = useChange({ inline: true });
  const [kind, setKind] = useState<TermRelationKind>("SEE_ALSO");
  const [chosen, setChosen] = useState<PickedEntity[]>([]);
  const [other] = chosen;

  async function relate() {
    if (!other) return;
    const relation = { id: entry.id, kind, other: other.id };
    const done = t("glossary.relations.added", { name: titleOf(other) });
    const undo = () => send(UnrelateDocument, relation);
    if (await run(() => send(RelateDocument, relation), { done, undo })) onClose();
  }

  return (
    <FormDialog
      title={t("glossary.relations.addTo", { name: namesOf(entry).title })}
      action={t("actions.add")}
      busy={busy}
      disabled={!other}
      problem={problem}
      onSubmit={relate}
      onClose={onClose}
    >
      <NativeSelect
        label={t("glossary.relations.kind")}
        data-autofocus
        data={KINDS.map((value) => ({ value, label: t(`glossary.relations.kinds.${value}`) }))}
        value={kind}
        onChange={({ currentTarget }) => setKind(KINDS[currentTarget.selectedIndex] ?? kind)}
      />
      <EntityField
        label={t("glossary.relations.other")}
        roles={["TERM"]}
        exclude={[entry.id]}
        value={chosen}
        onChange={setChosen}
      />
    </FormDialog>
  );
}
