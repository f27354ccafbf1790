// The manual's Markdown as elements. Nothing in it is ever taken for HTML.
import { marked, type MarkedToken, type Token } from "marked";
import type { ComponentChildren, JSX } from "preact";
import { highlight } from "../engine/page.ts";

interface MarkdownProps {
  text: string;
  /** What a link to this address does. Without it, the link's words are plain. */
  follow: (href: string) => (() => void) | undefined;
  /** What stands beside a heading. */
  beside: (heading: string) => ComponentChildren;
}

export const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, "")
    .replaceAll(" ", "-");

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
/** The lexer escapes text for HTML. */
const unescaped = (text: string): string =>
  text.replace(/&(\w+|#39);/g, (whole, name: string) => ENTITIES[name] ?? whole);

function coloured(line: string): ComponentChildren {
  const runs = highlight(line);
  const spans = runs.map(({ start, colour }, index) => (
    <span key={start} class={colour}>
      {line.slice(start, runs[index + 1]?.start)}
    </span>
  ));
  return [line.slice(0, runs[0]?.start), spans, "\n"];
}

export function Markdown({ text, follow, beside }: MarkdownProps): JSX.Element {
  const all = (tokens: readonly Token[] = []): ComponentChildren => tokens.map((one) => element(one as MarkedToken));
  function element(token: MarkedToken): ComponentChildren {
    switch (token.type) {
      case "heading": {
        const Heading = token.depth === 1 ? "h2" : token.depth === 2 ? "h3" : "h4";
        return (
          <div class="row spread heading" data-anchor={anchorOf(token.text)}>
            <Heading>{all(token.tokens)}</Heading>
            {beside(token.text)}
          </div>
        );
      }
      case "paragraph":
        return <p>{all(token.tokens)}</p>;
      case "code":
        return <pre>{token.lang === "rules" ? token.text.split("\n").map(coloured) : token.text}</pre>;
      case "list": {
        const List = token.ordered ? "ol" : "ul";
        return (
          <List>
            {token.items.map((item, index) => (
              <li key={index}>{all(item.tokens)}</li>
            ))}
          </List>
        );
      }
      case "table":
        return (
          <table class="data">
            <thead>
              <tr>
                {token.header.map((cell, index) => (
                  <th key={index}>{all(cell.tokens)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {token.rows.map((row, at) => (
                <tr key={at}>
                  {row.map((cell, index) => (
                    <td key={index}>{all(cell.tokens)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        );
      case "link": {
        const go = follow(token.href);
        if (go)
          return (
            <button type="button" class="link" onClick={go}>
              {all(token.tokens)}
            </button>
          );
        return token.href.startsWith("https:") ? (
          <a href={token.href} target="_blank" rel="noreferrer">
            {all(token.tokens)}
          </a>
        ) : (
          all(token.tokens)
        );
      }
      case "codespan":
        return <code>{unescaped(token.text)}</code>;
      case "strong":
        return <strong>{all(token.tokens)}</strong>;
      case "em":
        return <em>{all(token.tokens)}</em>;
      case "html":
      case "image":
        return null;
      default:
        return "tokens" in token && token.tokens ? all(token.tokens) : "text" in token && unescaped(token.text);
    }
  }
  return <div class="manual">{all(marked.lexer(text))}</div>;
}
