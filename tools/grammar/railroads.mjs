// One picture of every rule that a line can lead to, from the parser's own description of itself.
import railroad from "railroad-diagrams";
import { LineGrammar } from "../../grammar/lines.ts";

const { Choice, Diagram, NonTerminal, OneOrMore, Optional, Sequence, Terminal, ZeroOrMore } = railroad;
const [MARGIN, TITLE] = [16, 34];

const STYLE = `
path { fill: none; stroke: #655f53; stroke-width: 1.5 }
g rect { fill: #f5f0e6; stroke: #655f53; stroke-width: 1.5 }
g rect[rx] { fill: #fbe6dd }
text { fill: #24211c; font: 13px monospace; text-anchor: middle }
text.title { font: bold 15px sans-serif; text-anchor: start }`;

const titleOf = (name) => name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

/** What is typed as it stands is in a rounded box. A sort of word is in angle brackets. */
const terminal = ({ label }) => Terminal(label.startsWith("`") ? label.slice(1, -1) : `<${label}>`);

function drawn(part) {
  const inner = () => Sequence(...part.definition.map(drawn));
  switch (part.type) {
    case "Terminal":
      return terminal(part);
    case "NonTerminal":
      return NonTerminal(titleOf(part.name));
    case "Alternation":
      return Choice(0, ...part.definition.map(drawn));
    case "Option":
      return Optional(inner());
    case "Repetition":
    case "RepetitionWithSeparator":
      return ZeroOrMore(inner(), part.separator && terminal(part.separator));
    case "RepetitionMandatory":
    case "RepetitionMandatoryWithSeparator":
      return OneOrMore(inner(), part.separator && terminal(part.separator));
    default:
      return inner();
  }
}

const namedIn = (part) => (part.type === "NonTerminal" ? [part.name] : (part.definition ?? []).flatMap(namedIn));

export function railroads() {
  const rules = new Map(
    new LineGrammar({ validate: false }).getSerializedGastProductions().map((one) => [one.name, one]),
  );
  const reached = new Set(["line"]);
  for (const name of reached) for (const inner of namedIn(rules.get(name))) reached.add(inner);
  let [width, height] = [0, 0];
  const pictures = [...reached].map((name) => {
    const diagram = Diagram(drawn(rules.get(name))).format(10);
    const top = height + TITLE;
    [width, height] = [Math.max(width, diagram.attrs.width), top + diagram.attrs.height];
    Object.assign(diagram.attrs, { x: MARGIN, y: top });
    return `<text class="title" x="${MARGIN}" y="${top - 4}">${titleOf(name)}</text>${diagram.toString().replaceAll("\n", "")}\n`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width + 2 * MARGIN}" height="${height + MARGIN}">
<title>The syntax of one line of Houserule</title>
<style>${STYLE}</style>
<rect width="100%" height="100%" fill="#fffdf8"/>
${pictures.join("")}</svg>
`;
}
