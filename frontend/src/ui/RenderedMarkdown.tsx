import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkCjkFriendly from "remark-cjk-friendly";
import remarkGfm from "remark-gfm";
import { beneathBase } from "../address/basePath";

const PLUGINS = [remarkGfm, remarkCjkFriendly];
const INLINE_ELEMENTS = ["a", "code", "del", "em", "img", "strong"];

/** react-markdown empties an unsafe address, such as `javascript:`; its label stays as text. */
function SafeLink({ href, children }: { href?: string; children?: ReactNode }) {
  if (!href) return children;
  const isOwnPath = /^\/(?!\/)/.test(href);
  return (
    <a href={isOwnPath ? beneathBase(href) : href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** A description's headings must not enter the outline of the page around it. */
function Heading({ children }: { children?: ReactNode }) {
  return (
    <p>
      <strong>{children}</strong>
    </p>
  );
}

const COMPONENTS: Components = {
  a: SafeLink,
  // Drawing an image would tell its host who reads the page.
  img: ({ src, alt }) => <SafeLink href={src}>{alt || src}</SafeLink>,
  h1: Heading,
  h2: Heading,
  h3: Heading,
  h4: Heading,
  h5: Heading,
  h6: Heading,
};

export default memo(function RenderedMarkdown(props: { text: string; inline: boolean }) {
  return (
    <ReactMarkdown
      remarkPlugins={PLUGINS}
      components={COMPONENTS}
      allowedElements={props.inline ? INLINE_ELEMENTS : undefined}
      unwrapDisallowed
    >
      {props.text}
    </ReactMarkdown>
  );
});
