import { Button, Menu } from "@mantine/core";
import { Languages } from "lucide-react";
import { useTranslation } from "react-i18next";
import { chooseLanguage, LANGUAGES, pickLanguage } from "../i18n/languages";
import { MenuChoice } from "./MenuChoice";

export function LanguageMenu() {
  const { t, i18n } = useTranslation();
  const current = pickLanguage([i18n.language]);
  const { shortName } = LANGUAGES[current];
  return (
    <Menu>
      <Menu.Target>
        <Button
          variant="subtle"
          color="var(--muted)"
          px="sm"
          aria-label={t("shell.language", { shortName })}
        >
          <Languages />
          &nbsp;{shortName}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {Object.entries(LANGUAGES).map(([code, { name }]) => (
          <MenuChoice key={code} chosen={code === current} onChoose={() => chooseLanguage(code)}>
            <span lang={code}>{name}</span>
          </MenuChoice>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
