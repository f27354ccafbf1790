// Lays a flow out with dagre. The boxes are HTML over the arrows, so that each row is a real button.
import { graphlib, layout } from "@dagrejs/dagre";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { reveal } from "../state/navigation.ts";
import { WithDice } from "../table/dice.tsx";
import type { Box, Flow, FlowRow } from "./flow.ts";

/** The width of a letter in pixels, in the font of graph.css. */
const LETTER_WIDTH = 7.6;

/** A line in a loop may have many results, of which the last are shown. */
const MOST_RESULTS = 6;

interface Point {
  x: number;
  y: number;
}

/**
 * A box's width for the layout. A box of hooks is drawn at full width, but is laid out narrow so as not to push others
 * aside.
 */
function widthOf({ heading, rows, shape }: Box, widest: number): number {
  const lengths = rows.flatMap(({ text, results }) => [
    text.length,
    ...results.map((result) => result.text.length + 4),
  ]);
  return Math.min(widest, shape === "hooks" ? 300 : Math.max(heading?.length ?? 0, ...lengths) * LETTER_WIDTH + 48);
}

/** `heights` are the boxes' measured heights in pixels, after their lines have wrapped. */
function laidOut({ boxes, arrows }: Flow, widest: number, heights: number[]): InstanceType<typeof graphlib.Graph> {
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ ranksep: 26, nodesep: 24, marginx: 2, marginy: 2 });
  boxes.forEach((box, index) =>
    graph.setNode(String(index), { width: widthOf(box, widest), height: heights[index] ?? 0 }),
  );
  arrows.forEach(({ from, to, label }, index) => {
    const size = label ? { width: label.length * LETTER_WIDTH, height: 14, labelpos: "c" } : {};
    graph.setEdge(String(from), String(to), size, String(index));
  });
  layout(graph);
  return graph;
}

/** An SVG path through the points, with rounded corners. */
function pathThrough([first, ...rest]: Point[]): string {
  const curves = rest.map(({ x, y }, index) => {
    const next = rest[index + 1];
    return next ? `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}` : `L${x} ${y}`;
  });
  return `M${first?.x} ${first?.y}${curves.join("")}`;
}

interface RowMarks {
  isHouseRule: (row: FlowRow) => boolean;
  isAtCursor: (row: FlowRow) => boolean;
}

function RowButton({ row, isHouseRule, isAtCursor }: RowMarks & { row: FlowRow }): JSX.Element {
  const house = isHouseRule(row);
  return (
    <button
      type="button"
      class={`${row.lit ? "lit" : ""} ${house ? "house" : ""}`}
      aria-current={isAtCursor(row)}
      onClick={() => reveal(row.span)}
    >
      {row.owner && <b>{row.owner} </b>}
      <code>{row.text}</code>
      {house && <span class="unseen"> (house rule)</span>}
      {row.lit && <span class="unseen"> (in the last roll)</span>}
      {row.results.length > 0 && (
        <span class="results">
          {row.results.slice(-MOST_RESULTS).map((result, index) => (
            <span key={index}>
              <WithDice {...result} />
            </span>
          ))}
        </span>
      )}
    </button>
  );
}

export function Drawing({ flow, widest, ...marks }: RowMarks & { flow: Flow; widest: number }): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  const [heights, setHeights] = useState<number[]>([]);
  useLayoutEffect(() => {
    const found = [...(container.current?.querySelectorAll<HTMLElement>(".box") ?? [])].map((box) => box.offsetHeight);
    if (String(found) !== String(heights)) setHeights(found);
  });
  const graph = useMemo(() => laidOut(flow, widest, heights), [flow, widest, heights]);
  const { width: needed, height } = graph.graph() as { width: number; height: number };
  const width = Math.max(needed, widest);
  const margin = (width - needed) / 2;
  return (
    <div class="flow" ref={container} style={{ width: `${width}px`, height: `${height}px` }}>
      <svg width={width} height={height} viewBox={`${-margin} 0 ${width} ${height}`} aria-hidden="true">
        {["plain", "lit"].map((look) => (
          <marker
            key={look}
            id={`tip-${look}`}
            class={look}
            viewBox="0 0 8 8"
            refX="7"
            refY="4"
            orient="auto"
            markerUnits="userSpaceOnUse"
            markerWidth="9"
            markerHeight="9"
          >
            <path d="M0 0 8 4 0 8z" />
          </marker>
        ))}
        {flow.arrows.map(({ from, to, label, lit }, index) => {
          const { points, x, y } = graph.edge(String(from), String(to), String(index)) as Point & { points: Point[] };
          return (
            <g key={index} class={lit ? "lit" : undefined}>
              <path d={pathThrough(points)} marker-end={`url(#tip-${lit ? "lit" : "plain"})`} />
              {label && (
                <text x={x} y={y}>
                  {label}
                </text>
              )}
            </g>
          );
        })}
      </svg>
      {flow.boxes.map((box, index) => {
        const at = graph.node(String(index)) as Point & { width: number; height: number };
        const left = box.shape === "hooks" ? 0 : margin + at.x - at.width / 2;
        const across = box.shape === "hooks" ? width : at.width;
        const place = { left: `${left}px`, top: `${at.y - at.height / 2}px`, width: `${across}px` };
        return (
          <div key={index} class={`box ${box.shape}${box.lit ? " lit" : ""}`} style={place}>
            {box.heading && <h3>{box.heading}</h3>}
            {box.rows.map((row, position) => (
              <RowButton key={position} row={row} {...marks} />
            ))}
            {Boolean(box.more) && <p class="faint">{box.more} more, for those who hold them</p>}
          </div>
        );
      })}
    </div>
  );
}
