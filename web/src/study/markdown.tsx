import markdownIt from "markdown-it";
import { useMemo } from "preact/hooks";

const parser = markdownIt({ html: false, linkify: true, typographer: true });

// A page has its own h1, and a link must not lead away from a half-filled form.
parser.core.ruler.push("fit_the_page", ({ tokens }) => {
  for (const token of tokens) {
    if (token.tag === "h1") token.tag = "h2";
    // The content security policy forbids inline styles, which align a table's columns.
    token.attrs = token.attrs?.filter(([name]) => name !== "style") ?? null;
    for (const child of token.children ?? []) {
      if (child.type !== "link_open") continue;
      child.attrSet("target", "_blank");
      child.attrSet("rel", "noreferrer");
    }
  }
});

export function Markdown({ text }: { text: string }) {
  const html = useMemo(() => parser.render(text), [text]);
  // The parser escapes all raw HTML.
  return text ? <div class="markdown" dangerouslySetInnerHTML={{ __html: html }} /> : null;
}
