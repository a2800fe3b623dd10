import { ActionIcon, Menu, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { Moon, Sun } from "lucide-react";
import { useTranslation } from "react-i18next";
import { MenuChoice } from "../ui/MenuChoice";

const SCHEMES = ["light", "dark", "auto"] as const;

export function ThemeMenu() {
  const { t } = useTranslation();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const shown = useComputedColorScheme();
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon aria-label={t("theme.label")}>
          {shown === "dark" ? <Moon /> : <Sun />}
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {SCHEMES.map((scheme) => (
          <MenuChoice
            key={scheme}
            chosen={scheme === colorScheme}
            onChoose={() => setColorScheme(scheme)}
          >
            {t(`theme.${scheme}`)}
          </MenuChoice>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
