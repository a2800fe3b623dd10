import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { isPlain } from "./isPlain";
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

test.each(["See order_line_id, 1. of 2 (net): 5% - tax.", "门店的收入，不含税。"])(
  "%s needs no parser, which would leave it as it is",
  (text) => {
    expect(isPlain(text)).toBe(true);
    expect(render(text, true)).toBe(text);
  },
);

test.each([
  "_net_",
  "1. First",
  "- item",
  "# Title",
  "a@b.example",
  "see www.example.com",
  "a\n\nb",
])("%j goes to the parser", (text) => expect(isPlain(text)).toBe(false));
