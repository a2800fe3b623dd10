import { useFormat } from "../i18n/useFormat";
import classes from "./Count.module.css";

export function Count({ value }: { value: number }) {
  return <span className={classes.count}>{useFormat().number(value)}</span>;
}
