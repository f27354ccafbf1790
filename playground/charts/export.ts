// A chart as a file that needs nothing of the page: light colours, a background, its title and how it was found.
import type { Chart } from "./plots.ts";

const WIDTH = 720;
const MARGIN = 20;
const HEAD = 68;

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

export function svgText(chart: Chart, title: string, method: string): string {
  const plot = chart(WIDTH);
  plot.setAttribute("x", String(MARGIN));
  plot.setAttribute("y", String(HEAD));
  const [width, height] = [WIDTH + 2 * MARGIN, Number(plot.getAttribute("height")) + HEAD + MARGIN];
  const svg = element(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": "system-ui, sans-serif" },
    element("rect", { width, height, fill: "white" }),
    element("text", { x: MARGIN, y: 30, "font-size": 16, "font-weight": 700, fill: "var(--ink)" }, title),
    element("text", { x: MARGIN, y: 50, "font-size": 12, fill: "var(--faint)" }, method),
    plot,
  );
  fixColours(svg);
  return new XMLSerializer().serializeToString(svg);
}
