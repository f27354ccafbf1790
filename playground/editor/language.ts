// What Monaco can know of the language without asking the service: its colours, comments and indents.
import * as monaco from "monaco-editor/editor";
import { type Colour, highlight } from "../engine/page.ts";

export const LANGUAGE = "houserule";

const TOKEN_COLOURS: Record<Colour, [light: string, dark: string]> = {
  keyword: ["8a3ea8", "d2a3ec"],
  kind: ["a8421f", "f0a07e"],
  name: ["1c2430", "eceae4"],
  dice: ["0a6b5a", "6fd8bd"],
  number: ["1a5aa8", "8cbcf7"],
  string: ["5f6b12", "c3cf7a"],
  comment: ["6f6a60", "9c978c"],
  sign: ["5c5850", "b5b0a5"],
};

/** The page's own colours, repeated here because Monaco cannot read CSS variables. */
const EDITOR_COLOURS: Record<string, [light: string, dark: string]> = {
  "editor.background": ["#fffdf8", "#1c1b19"],
  "editorLineNumber.foreground": ["#756e60", "#948e82"],
  "editorLineNumber.activeForeground": ["#24211c", "#eceae4"],
  "editorWidget.background": ["#f5f0e6", "#2c2a26"],
  "editorWidget.foreground": ["#24211c", "#eceae4"],
  "editorWidget.border": ["#9a917f", "#777064"],
};

const noState: monaco.languages.IState = { clone: () => noState, equals: () => true };
monaco.languages.register({ id: LANGUAGE });
monaco.languages.setTokensProvider(LANGUAGE, {
  getInitialState: () => noState,
  tokenize: (line) => ({
    endState: noState,
    tokens: highlight(line).map(({ start, colour }) => ({ startIndex: start, scopes: colour })),
  }),
});
monaco.languages.setLanguageConfiguration(LANGUAGE, {
  comments: { lineComment: "#" },
  brackets: [["(", ")"]],
  autoClosingPairs: [{ open: "(", close: ")" }],
  wordPattern: /\[[^\]]+\]|[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*/u,
  folding: { offSide: true },
  onEnterRules: [{ beforeText: /:\s*$/, action: { indentAction: monaco.languages.IndentAction.Indent } }],
});
for (const [shade, name, base] of [
  [0, "light", "vs"],
  [1, "dark", "vs-dark"],
] as const) {
  const rules = Object.entries(TOKEN_COLOURS).map(([token, colours]) => ({
    token,
    foreground: colours[shade],
    fontStyle: token === "comment" ? "italic" : token === "dice" ? "bold" : "",
  }));
  const colors = Object.fromEntries(
    Object.entries(EDITOR_COLOURS).map(([surface, colours]) => [surface, colours[shade]]),
  );
  monaco.editor.defineTheme(name, { base, inherit: true, rules, colors });
}
