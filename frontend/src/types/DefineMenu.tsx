import { ActionIcon, Button, Menu } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useAbilities } from "../session/useAbilities";
import { OptionText } from "../ui/SearchSelect";
import { CATEGORY_ICONS } from "./categories";
import { CATEGORIES } from "./params";

export function DefineMenu({ compact }: { compact?: boolean }) {
  const { t } = useTranslation();
  if (!useAbilities().canManageTypes) return null;
  const label = t("types.define");
  return (
    <Menu position={compact ? "bottom-start" : "bottom-end"} floatingStrategy="fixed" withinPortal>
      <Menu.Target>
        {compact ? (
          <ActionIcon variant="default" aria-label={label} title={label}>
            <Plus />
          </ActionIcon>
        ) : (
          <Button leftSection={<Plus />}>{label}</Button>
        )}
      </Menu.Target>
      <Menu.Dropdown>
        {CATEGORIES.map((category) => {
          const Icon = CATEGORY_ICONS[category];
          return (
            <Menu.Item
              key={category}
              leftSection={<Icon />}
              renderRoot={(props) => <Link to="/types" search={{ define: category }} {...props} />}
            >
              <OptionText
                icon={null}
                name={t(`types.categories.${category}.name`)}
                note={t(`types.categories.${category}.about`)}
              />
            </Menu.Item>
          );
        })}
      </Menu.Dropdown>
    </Menu>
  );
}
