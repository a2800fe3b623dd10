import { Highlight, type PrismTheme } from "prism-react-renderer";
import classes from "./SqlBlock.module.css";

const THEME: PrismTheme = {
  plain: {},
  styles: [
    { types: ["keyword", "boolean"], style: { color: "var(--accent)" } },
    { types: ["function"], style: { color: "var(--term)" } },
    { types: ["string", "number"], style: { color: "var(--lit)" } },
    { types: ["comment"], style: { color: "var(--muted)" } },
  ],
};

export function SqlBlock({ code }: { code: string }) {
  return (
    <Highlight code={code.trim()} language="sql" theme={THEME}>
      {({ tokens: lines, getTokenProps }) => (
        <pre className={classes.block}>
          {[...lines.entries()].map(([lineNumber, tokens]) => (
            <span key={lineNumber} className={classes.line}>
              {[...tokens.entries()].map(([position, token]) => (
                <span key={position} {...getTokenProps({ token })} />
              ))}
            </span>
          ))}
        </pre>
      )}
    </Highlight>
  );
}
