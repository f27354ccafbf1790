// The language service's answers, in the protocol's terms.
import * as lsp from "vscode-languageserver/node";
import {
  type Colour,
  type Completion,
  type Edit,
  type OutlineItem,
  highlight,
  iconOf,
  ICONS,
} from "../../editor/index.ts";
import { type Diagnostic, placeOf } from "../../syntax/index.ts";
import type { Workspace } from "./workspace.ts";

const ItemKind = lsp.CompletionItemKind;
const SymbolKind = lsp.SymbolKind;

export function completionItem(
  { label, text, sort, detail }: Completion,
  range: lsp.Range,
  index: number,
): lsp.CompletionItem {
  const textEdit = { range, newText: text };
  return { label, detail, kind: ItemKind[ICONS[sort]], sortText: String(index).padStart(6, "0"), textEdit };
}

export const documentSymbol = (item: OutlineItem, workspace: Workspace): lsp.DocumentSymbol => ({
  name: item.name,
  detail: item.detail,
  kind: SymbolKind[iconOf(item)],
  range: workspace.rangeOf(item.span),
  selectionRange: workspace.rangeOf(item.nameSpan),
  children: item.children.map((one) => documentSymbol(one, workspace)),
});

export function workspaceEdit(edits: readonly Edit[], workspace: Workspace): lsp.WorkspaceEdit {
  const changes: Record<string, lsp.TextEdit[]> = {};
  for (const { span, text } of edits)
    (changes[workspace.uriOf(span.file)] ??= []).push({ range: workspace.rangeOf(span), newText: text });
  return { changes };
}

/** An error in a file beneath this one is shown at its top, since nothing here works until that is mended. */
export function diagnosticsIn(file: string, all: readonly Diagnostic[], workspace: Workspace): lsp.Diagnostic[] {
  const firstBeneath = all.find(({ span, severity }) => span?.file !== file && severity === "error");
  return all
    .filter((one) => one.span?.file === file || one === firstBeneath)
    .map(({ span, severity, code, message, hint }) => ({
      range: workspace.rangeOf(span?.file === file ? span : { file, start: 0, end: 1 }),
      severity: severity === "error" ? lsp.DiagnosticSeverity.Error : lsp.DiagnosticSeverity.Warning,
      source: "houserule",
      code,
      message: `${span && span.file !== file ? `${placeOf(span)}: ` : ""}${message}\n${hint}`,
    }));
}

const TOKEN_TYPES: Record<Colour, string> = {
  keyword: "keyword",
  kind: "type",
  name: "variable",
  dice: "macro",
  number: "number",
  string: "string",
  comment: "comment",
  sign: "operator",
};

export const LEGEND: lsp.SemanticTokensLegend = { tokenTypes: Object.values(TOKEN_TYPES), tokenModifiers: [] };

export function semanticTokens(text: string): lsp.SemanticTokens {
  const builder = new lsp.SemanticTokensBuilder();
  text.split(/\r\n|[\r\n]/).forEach((line, number) => {
    highlight(line).forEach(({ start, colour }, index, all) => {
      const { length } = line.slice(start, all[index + 1]?.start).trimEnd();
      builder.push(number, start, length, LEGEND.tokenTypes.indexOf(TOKEN_TYPES[colour]), 0);
    });
  });
  return builder.build();
}
