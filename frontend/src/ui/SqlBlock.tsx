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

type Props = {
  code: string;
  /** Lines to mark, counted from 0 in the trimmed code. */
  litLines?: Set<number>;
};

export function SqlBlock({ code, litLines }: Props) {
  return (
    <Highlight code={code.trim()} language="sql" theme={THEME}>
      {({ tokens: lines, getTokenProps }) => (
        <pre className={classes.block}>
          {[...lines.entries()].map(([lineNumber, tokens]) => (
            <span
              key={lineNumber}
              className={classes.line}
              data-lit={litLines?.has(lineNumber) || undefined}
            >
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

/** An expression, coloured but without lines. */
export function SqlText({ code }: { code: string }) {
  return (
    <Highlight code={code} language="sql" theme={THEME}>
      {({ tokens: lines, getTokenProps }) => (
        <code>
          {[...lines.entries()].map(([lineNumber, tokens]) => (
            <span key={lineNumber}>
              {lineNumber > 0 && "\n"}
              {[...tokens.entries()].map(([position, token]) => (
                <span key={position} {...getTokenProps({ token })} />
              ))}
            </span>
          ))}
        </code>
      )}
    </Highlight>
  );
}
