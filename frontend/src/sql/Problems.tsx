import { Anchor } from "@mantine/core";
import { useTranslation } from "react-i18next";
import classes from "./sql.module.css";

type Props = { problems: { line: number; message: string }[]; onLine: (line: number) => void };

export function Problems({ problems, onLine }: Props) {
  const { t } = useTranslation();
  if (problems.length === 0) return null;
  const inOrder = problems.toSorted((one, other) => one.line - other.line);
  return (
    <ul className={classes.problems} aria-label={t("imports.notUnderstood")}>
      {[...inOrder.entries()].map(([position, { line, message }]) => (
        <li key={position}>
          <Anchor component="button" inherit onClick={() => onLine(line)}>
            {t("sql.line", { line })}
          </Anchor>
          {message}
        </li>
      ))}
    </ul>
  );
}
