import { Button } from "@mantine/core";
import { CircleHelp } from "lucide-react";
import { useTranslation } from "react-i18next";
import { PopoverButton } from "../../ui/PopoverButton";
import { KEYS } from "./clauses";
import classes from "./SyntaxHelp.module.css";

const OTHERS = ["phrase", "not", "any"] as const;

export function SyntaxHelp({ onChoose }: { onChoose: (text: string) => void }) {
  const { t } = useTranslation();
  const button = (
    <Button variant="subtle" leftSection={<CircleHelp />}>
      {t("search.syntax.title")}
    </Button>
  );
  return (
    <PopoverButton button={button} width={480} position="bottom-end">
      {(close) => (
        <div className={classes.help}>
          <p>{t("search.syntax.intro")}</p>
          <dl>
            {[...KEYS, ...OTHERS].map((key) => (
              <div key={key}>
                <dt>
                  <code>{t(`search.syntax.keys.${key}.example`)}</code>
                </dt>
                <dd>{t(`search.syntax.keys.${key}.meaning`)}</dd>
              </div>
            ))}
          </dl>
          <Button
            variant="default"
            onClick={() => {
              close();
              onChoose(t("search.syntax.sample"));
            }}
          >
            {t("search.searchFor", { text: t("search.syntax.sample") })}
          </Button>
        </div>
      )}
    </PopoverButton>
  );
}
