import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import RenderedMarkdown from "./RenderedMarkdown";

const render = (text: string, inline = false) =>
  renderToStaticMarkup(<RenderedMarkdown text={text} inline={inline} />);

test("HTML stays text", () => {
  expect(render("An array<int> <script>x()</script>")).toBe(
    "<p>An array&lt;int&gt; &lt;script&gt;x()&lt;/script&gt;</p>",
  );
});

test("a javascript: link is only its label", () => {
  expect(render("[run](javascript:x())")).toBe("<p>run</p>");
});

test("an image becomes a link, so nothing is fetched", () => {
  expect(render("![plan](https://other.example/a.png)", true)).toBe(
    '<a href="https://other.example/a.png" target="_blank" rel="noopener noreferrer">plan</a>',
  );
});

test("emphasis closes beside Chinese punctuation", () => {
  expect(render("**注：**是", true)).toBe("<strong>注：</strong>是");
});

test("inline text loses its blocks but not their words", () => {
  expect(render("# Orders\n\nOne `row` each", true)).toBe("Orders\nOne <code>row</code> each");
});
