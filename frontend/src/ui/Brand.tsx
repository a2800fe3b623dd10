import classes from "./Brand.module.css";
import logo from "./logo.svg?no-inline";

export function Brand() {
  return (
    <span className={classes.brand}>
      <img src={logo} alt="" width={24} height={24} />
      <span>Gazetteer</span>
    </span>
  );
}
