// A chart as an SVG file that needs nothing of the page: light colours, a background, its title, question and method.
import type { Chart } from "./plots.ts";

const WIDTH = 720;
const MARGIN = 20;
/** An upper bound on a letter's mean width, as a share of the font size. */
const LETTER_WIDTH = 0.58;

function element(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): Element {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

function fixColours(svg: Element): void {
  const probe = document.body.appendChild(document.createElement("i"));
  document.documentElement.classList.add("light");
  const light = (token: string): string => ((probe.style.color = token), getComputedStyle(probe).color);
  for (const part of svg.querySelectorAll("*")) {
    for (const name of ["fill", "stroke", "style"]) {
      const value = part.getAttribute(name);
      if (value) part.setAttribute(name, value.replace(/var\(--[\w-]+\)/g, light));
    }
  }
  probe.remove();
  document.documentElement.classList.remove("light");
}

/** SVG text does not wrap by itself. */
function linesOf(text: string, size: number): string[] {
  const most = Math.floor(WIDTH / (size * LETTER_WIDTH));
  return text.match(new RegExp(String.raw`\S.{0,${most - 1}}(?=\s|$)|\S{${most}}`, "gu")) ?? [];
}

export function svgText(chart: Chart, title: string, captions: readonly string[]): string {
  let bottom = MARGIN / 2;
  const paragraph = (text: string, size: number, look: Record<string, string | number>): Element[] =>
    linesOf(text, size).map((line) => {
      bottom += size + 6;
      return element("text", { x: MARGIN, y: bottom, "font-size": size, ...look }, line);
    });
  const head = [
    ...paragraph(title, 16, { "font-weight": 700, fill: "var(--ink)" }),
    ...captions.flatMap((caption) => paragraph(caption, 12, { fill: "var(--faint)" })),
  ];
  const plot = chart(WIDTH);
  plot.setAttribute("x", String(MARGIN));
  plot.setAttribute("y", String(bottom + MARGIN));
  const width = WIDTH + 2 * MARGIN;
  const height = Number(plot.getAttribute("height")) + bottom + 2 * MARGIN;
  const svg = element(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": "system-ui, sans-serif" },
    element("rect", { width, height, fill: "white" }),
    ...head,
    plot,
  );
  fixColours(svg);
  return new XMLSerializer().serializeToString(svg);
}
