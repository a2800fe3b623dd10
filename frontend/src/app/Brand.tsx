import logo from "./logo.svg?no-inline";
import classes from "./Shell.module.css";

export function Brand() {
  return (
    <span className={classes.brand}>
      <img src={logo} alt="" width={24} height={24} />
      <span>Gazetteer</span>
    </span>
  );
}
