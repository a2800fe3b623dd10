import { Checkbox, SimpleGrid } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Action } from "../gql/graphql";
import { ACTIONS } from "./actions";

type Props = {
  label: string;
  description?: string;
  offered?: readonly Action[];
  value: Action[];
  onChange: (actions: Action[]) => void;
};

export function ActionsField({ offered = ACTIONS, onChange, ...group }: Props) {
  const { t } = useTranslation("access");
  return (
    <Checkbox.Group
      {...group}
      onChange={(chosen) => onChange(ACTIONS.filter((action) => chosen.includes(action)))}
    >
      <SimpleGrid type="container" cols={{ base: 1, "480px": 2 }} spacing="sm" mt="sm">
        {offered.map((action) => (
          <Checkbox
            key={action}
            value={action}
            label={t(`actionNames.${action}`)}
            description={t(`actionHints.${action}`)}
          />
        ))}
      </SimpleGrid>
    </Checkbox.Group>
  );
}
