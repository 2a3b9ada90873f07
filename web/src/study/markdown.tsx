import markdownIt from "markdown-it";
import { useMemo } from "preact/hooks";

// A consent form must read as it was approved, so no signs, addresses or numbers are rewritten.
const parser = markdownIt({ html: false, linkify: true, typographer: false });
parser.normalizeLinkText = (address) => address;

parser.core.ruler.push("keep_numbers", ({ tokens }) => {
  const lastNumber = new Map<number, string>();
  for (const token of tokens) {
    if (token.type === "ordered_list_open") lastNumber.delete(token.level + 1);
    if (token.type !== "list_item_open" || !token.info) continue;
    // Writing "1." before every item is Markdown's way to have them counted.
    if (lastNumber.get(token.level) !== token.info) token.attrSet("value", token.info);
    lastNumber.set(token.level, token.info);
  }
});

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
