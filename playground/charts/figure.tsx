import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { csvOf, type ResultTable, withCommas } from "../engine/page.ts";
import { Button, Tabs } from "../ui/controls.tsx";
import { download } from "../ui/download.ts";
import { useWidth } from "../ui/width.ts";
import { byHeading, cellText, type UnitOf } from "./cells.ts";
import { svgText } from "./export.ts";
import type { Chart } from "./plots.ts";
import { QuestionContext } from "./question.ts";

const MOST_ROWS = 500;
const LOOKS = [
  { value: "chart", label: "Chart" },
  { value: "numbers", label: "Numbers" },
] as const;

/** For `methodsText`: the Numbers view has a Method column. */
export const SAMPLED_MARKING = "where marked under Numbers";

interface FigureProps {
  title: string;
  /** The caption that says whether the figures are exact, bounded or sampled. */
  method: string;
  chart: Chart;
  table: ResultTable;
  units?: UnitOf;
}

function ChartView({ title, chart }: Pick<FigureProps, "title" | "chart">): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  const width = useWidth(container);
  useLayoutEffect(() => {
    if (width === 0) return;
    const svg = chart(width);
    // Plot labels its groups, which a screen reader has no use for.
    for (const group of svg.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
    container.current?.replaceChildren(svg);
  }, [chart, width]);
  return <div class="plot" ref={container} role="img" aria-label={`${title}. Its figures are under Numbers.`} />;
}

function NumbersView({ title, table, units = byHeading }: Pick<FigureProps, "title" | "table" | "units">): JSX.Element {
  const { headings, rows } = table;
  const columns = headings.flatMap((heading, at) => {
    const look = rows.some((row) => typeof row[at] === "number") ? "number" : undefined;
    return rows.some((row) => (row[at] ?? "") !== "") ? [{ heading, at, look }] : [];
  });
  return (
    <div class="figure-table" role="region" aria-label={title} tabIndex={0}>
      <table class="data">
        <thead>
          <tr>
            {columns.map(({ heading, at, look }) => (
              <th key={at} class={look}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_ROWS).map((row, index) => (
            <tr key={index}>
              {columns.map(({ at, look }) => (
                <td key={at} class={look}>
                  {cellText(row[at], units(table, at, row))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MOST_ROWS && <p class="faint">The CSV has all {withCommas(rows.length)} rows.</p>}
    </div>
  );
}

export function Figure({ title, method, chart, table, units }: FigureProps): JSX.Element {
  const question = useContext(QuestionContext);
  const look = useSignal<"chart" | "numbers">("chart");
  const name =
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 60) || "chart";
  return (
    <figure class="figure card" aria-label={title}>
      <figcaption>
        <h3>{title}</h3>
        <p class="faint">
          {question} {method}
        </p>
      </figcaption>
      <div class="row figure-tools">
        <Tabs label="Show as" pills value={look.value} tabs={LOOKS} onChange={(to) => (look.value = to)} />
        <Button look="quiet" small icon="download" onClick={() => download(`${name}.csv`, csvOf(table), "text/csv")}>
          CSV
        </Button>
        <Button
          look="quiet"
          small
          icon="download"
          onClick={() => download(`${name}.svg`, svgText(chart, title, [question, method]), "image/svg+xml")}
        >
          SVG
        </Button>
      </div>
      {look.value === "chart" ? (
        <ChartView title={title} chart={chart} />
      ) : (
        <NumbersView title={title} table={table} units={units} />
      )}
    </figure>
  );
}
