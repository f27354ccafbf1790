// The charts. Each is one SVG with its own key, so that it can be saved as it stands.
import * as Plot from "@observablehq/plot";
import { percent } from "../engine/page.ts";

export type Chart = (width: number) => Element;
type Interval = readonly [low: number, high: number];

export const COLOURS = { main: "var(--accent)", other: "var(--edge)", text: "var(--ink)", faint: "var(--faint)" };
const SERIES = [COLOURS.main, "var(--info)", "var(--cause)", "var(--warning)", COLOURS.text, COLOURS.other];
const STYLE = { fontSize: "13px", fontFamily: "system-ui, sans-serif", color: COLOURS.text, overflow: "visible" };
/** About the width of a letter, in pixels. */
const LETTER_WIDTH = 7.4;

const truncated = (text: string, pixels: number): string =>
  text.length * LETTER_WIDTH > pixels ? `${text.slice(0, Math.max(1, pixels / LETTER_WIDTH - 1))}…` : text;

/** A legend for the margin above the chart. Returns its marks, and their height in pixels. */
function legendOf(
  entries: readonly { name: string; colour: string }[],
  width: number,
  left = 0,
): [Plot.Markish[], number] {
  let x = 0;
  let line = 0;
  const placed = entries.map(({ name, colour }) => {
    const text = truncated(name, width - 20);
    if (x > 0 && x + text.length * LETTER_WIDTH + 20 > width) {
      x = 0;
      line++;
    }
    const at = { text, colour, x, line };
    x += text.length * LETTER_WIDTH + 34;
    return at;
  });
  const height = entries.length > 0 ? (line + 1) * 20 + 8 : 0;
  const marks = placed.flatMap((at) => {
    const place = { frameAnchor: "top-left", dy: at.line * 20 + 2 - height } as const;
    return [
      Plot.text(["■"], { ...place, dx: at.x - left, fill: at.colour }),
      Plot.text([at.text], { ...place, dx: at.x - left + 16, fill: COLOURS.faint }),
    ];
  });
  return [marks, height];
}

export interface Bar {
  value: number;
  text: string;
  colour?: string;
  interval?: Interval;
}

export interface BarGroup {
  label: string;
  note?: string;
  bars: Bar[];
}

/** The most lines of a label. Lines break at words, so only the share `FILLED` of each is counted. */
const MOST_LINES = 4;
const FILLED = 0.88;

/** Horizontal bars, each group under its label so that a long label fits a phone. `most` is the end of the axis. */
export const horizontalBars =
  (
    groups: readonly BarGroup[],
    { most, key = [] }: { most?: number; key?: { name: string; colour: string }[] },
  ): Chart =>
  (width) => {
    let height = 0;
    const rows = groups.map(({ label, note, bars }) => {
      const lines = Math.min(MOST_LINES, Math.ceil((label.length * LETTER_WIDTH) / (width * FILLED)));
      const top = height;
      const first = top + lines * 16 + (note ? 20 : 4);
      height = first + bars.length * 17 + 12;
      const placed = bars.map((bar, index) => ({ ...bar, y: first + index * 17 + 7 }));
      return {
        label: truncated(label, width * FILLED * MOST_LINES),
        note: note && truncated(note, width),
        top,
        under: first - 18,
        placed,
      };
    });
    const bars = rows.flatMap(({ placed }) => placed);
    const ends = bars.flatMap(({ value, interval }) => [value, ...(interval ?? [])]);
    const domain = [Math.min(0, ...ends), most ?? Math.max(0, ...ends)];
    const [legendMarks, marginTop] = legendOf(key, width);
    const left = { frameAnchor: "left", lineAnchor: "top" } as const;
    const span = { y1: ({ y }: { y: number }) => y - 7, y2: ({ y }: { y: number }) => y + 7, r: 3 };
    return Plot.plot({
      width,
      height: height + marginTop,
      margin: 0,
      marginTop,
      marginRight: Math.max(0, ...bars.map(({ text }) => text.length)) * LETTER_WIDTH + 10,
      style: STYLE,
      x: { axis: null, domain: domain[0] === domain[1] ? [0, 1] : domain },
      y: { axis: null, domain: [height, 0] },
      color: { type: "identity" },
      marks: [
        legendMarks,
        Plot.text(rows, { ...left, y: "top", text: "label", fontWeight: 600, lineWidth: width / 16, lineHeight: 1.2 }),
        Plot.text(rows, { ...left, y: "under", text: "note", fill: COLOURS.faint, fontSize: 12 }),
        Plot.rect(bars, { ...span, x1: domain[0], x2: domain[1], fill: COLOURS.other, fillOpacity: 0.12 }),
        Plot.rect(bars, { ...span, x1: 0, x2: "value", fill: ({ colour }: Bar) => colour ?? COLOURS.main }),
        domain[0]! < 0 ? Plot.ruleX(bars, { x: 0, y1: ({ y }) => y - 9, y2: ({ y }) => y + 9, strokeWidth: 2 }) : null,
        Plot.ruleY(bars, { y: "y", x1: (bar: Bar) => bar.interval?.[0], x2: (bar: Bar) => bar.interval?.[1] }),
        Plot.text(bars, { frameAnchor: "right", textAnchor: "start", dx: 8, y: "y", text: "text" }),
      ],
    });
  };

export interface ChartPoint {
  x: number;
  chance: number;
  interval?: Interval;
}

const amountAxis = { label: null, grid: true, tickSize: 0, ticks: 5, zero: true };
const chanceAxis = { ...amountAxis, tickFormat: "~%" };
const wholeTicks = (tick: number): string => (Number.isInteger(tick) ? String(tick) : "");
const verticalChartOptions = (label: string, ticks: number, domain?: Interval): Plot.PlotOptions => ({
  marginLeft: 50,
  marginRight: 12,
  marginBottom: 42,
  style: STYLE,
  x: { label, labelAnchor: "center", labelArrow: false, inset: 6, domain, ticks, tickFormat: wholeTicks },
});
const whiskers = { x: "x", y1: (at: ChartPoint) => at.interval?.[0], y2: (at: ChartPoint) => at.interval?.[1] };

const FEWEST_COLUMNS = 5;

/** Where several columns would share a pixel, only the tallest would show. */
const tallestOfEach = (points: readonly ChartPoint[], size: number): ChartPoint[] =>
  Array.from({ length: Math.ceil(points.length / size) }, (_, at) =>
    points.slice(at * size, (at + 1) * size).reduce((tallest, next) => (next.chance > tallest.chance ? next : tallest)),
  );

/** The chance of each whole number. */
export const histogram =
  (points: readonly ChartPoint[], label: string): Chart =>
  (width) => {
    const least = points[0]?.x ?? 0;
    const most = points.at(-1)?.x ?? 0;
    const spread = Math.max(FEWEST_COLUMNS, most - least + 1);
    const middle = (least + most) / 2;
    const room = (width - 50) / spread;
    const drawn = tallestOfEach(points, Math.ceil(points.length / width));
    const half = room < 4 ? Math.max(0.5, 0.5 / room) : 0.42;
    return Plot.plot({
      width,
      height: 270,
      ...verticalChartOptions(label, Math.min(spread, width / (room < 15 ? 80 : 45)), [
        middle - spread / 2,
        middle + spread / 2,
      ]),
      y: chanceAxis,
      marks: [
        Plot.rectY(drawn, {
          x1: ({ x }: ChartPoint) => x - half,
          x2: ({ x }: ChartPoint) => x + half,
          y2: "chance",
          y1: 0,
          fill: COLOURS.main,
          title: ({ x, chance }: ChartPoint) => `${x}: ${percent(chance)}`,
        }),
        Plot.ruleX(drawn, whiskers),
        room > 44
          ? Plot.text(points, {
              x: "x",
              y: "chance",
              dy: -9,
              fontSize: 12,
              text: (at: ChartPoint) => percent(at.chance),
            })
          : null,
        Plot.ruleY([0], { stroke: COLOURS.other }),
      ],
    });
  };

/** A chance, or with `isMean` an amount, as something else varies. It has a line for each series, and perhaps a level to aim for. */
export const lineChart =
  (series: readonly { name: string; points: ChartPoint[] }[], label: string, aim?: number, isMean = false): Chart =>
  (width) => {
    const coloured = series.map((one, index) => ({ ...one, colour: SERIES[index % SERIES.length]! }));
    const [legendMarks, legendHeight] = legendOf(coloured, width, 50);
    return Plot.plot({
      width,
      height: 290 + legendHeight,
      marginTop: legendHeight,
      ...verticalChartOptions(label, Math.min(series[0]?.points.length ?? 1, width / 60)),
      y: { ...(isMean ? amountAxis : { ...chanceAxis, domain: [0, 1] }), insetTop: 8 },
      marks: [
        legendMarks,
        aim === undefined ? null : Plot.ruleY([aim], { strokeDasharray: "4 4" }),
        coloured.map(({ points, colour }) => [
          Plot.areaY(points, { ...whiskers, fill: colour, fillOpacity: 0.2 }),
          Plot.line(points, { x: "x", y: "chance", stroke: colour, strokeWidth: 2 }),
          points.length > 60
            ? null
            : Plot.dot(points, {
                x: "x",
                y: "chance",
                r: 4,
                fill: colour,
                title: (at: ChartPoint) => `${at.x}: ${isMean ? at.chance.toFixed(2) : percent(at.chance)}`,
              }),
        ]),
      ],
    });
  };

/** Amounts along the stages of an adventure, with a line for each series. A stage that nobody gets through has no value. */
export const stageChart =
  (stages: readonly string[], series: readonly { name: string; values: (number | undefined)[] }[]): Chart =>
  (width) => {
    const coloured = series.map((one, index) => ({ ...one, colour: SERIES[index % SERIES.length]! }));
    const [legendMarks, legendHeight] = legendOf(coloured, width, 40);
    const room = (width - 50) / stages.length;
    const isSlanted = room < 70;
    const tickFormat = (at: number): string => truncated(stages[at]!, isSlanted ? 110 : 3 * room);
    return Plot.plot({
      width,
      height: (isSlanted ? 270 : 240) + legendHeight,
      marginTop: legendHeight,
      marginLeft: 40,
      marginRight: 10,
      marginBottom: isSlanted ? 86 : 56,
      style: STYLE,
      x: { type: "point", domain: [...stages.keys()] },
      y: { ...amountAxis, insetTop: 16 },
      marks: [
        legendMarks,
        Plot.axisX({ label: null, tickFormat, ...(isSlanted ? { tickRotate: -45 } : { lineWidth: room / 14 }) }),
        coloured.map(({ name, values, colour }) => {
          const points = values.flatMap((y, x) => (y === undefined ? [] : [{ x, y, text: y.toFixed(1) }]));
          const place = { x: "x", y: "y" };
          return [
            Plot.line(points, { ...place, stroke: colour, strokeWidth: 2 }),
            Plot.dot(points, {
              ...place,
              r: 4,
              fill: colour,
              title: ({ text }: { text: string }) => `${name}: ${text}`,
            }),
            series.length === 1 && room > 30
              ? Plot.text(points, { ...place, text: "text", dy: -12, fontSize: 12 })
              : null,
          ];
        }),
      ],
    });
  };

export interface DotRow {
  label: string;
  value: number;
  margin: number;
  text: string;
  marked: boolean;
}

/** Dots with their intervals, in the order given. */
export const dotPlot =
  (rows: readonly DotRow[], label: string): Chart =>
  (width) => {
    const marginLeft = Math.min(width * 0.45, Math.max(...rows.map((row) => row.label.length)) * LETTER_WIDTH + 12);
    const marginRight = Math.max(52, Math.max(...rows.map((row) => row.text.length)) * LETTER_WIDTH + 12);
    const y = (_: DotRow, index: number): number => index;
    const colour = ({ marked }: DotRow): string => (marked ? COLOURS.main : "var(--info)");
    return Plot.plot({
      width,
      height: rows.length * 23 + 50,
      marginTop: 46,
      marginBottom: 4,
      marginLeft,
      marginRight,
      style: STYLE,
      x: { axis: "top", label, labelAnchor: "center", labelArrow: false, grid: true, inset: 8, ticks: width / 130 },
      y: { type: "point", axis: null, domain: rows.map(y) },
      color: { type: "identity" },
      marks: [
        Plot.ruleY(rows, { y, strokeOpacity: 0.07 }),
        Plot.ruleX([0], { stroke: COLOURS.other }),
        Plot.ruleY(rows, {
          y,
          x1: (row: DotRow) => row.value - row.margin,
          x2: (row: DotRow) => row.value + row.margin,
          stroke: colour,
          strokeWidth: 2,
        }),
        Plot.dot(rows, { y, x: "value", r: 4.5, fill: colour }),
        Plot.text(rows, {
          y,
          frameAnchor: "left",
          dx: -marginLeft,
          text: (row: DotRow) => truncated(row.label, marginLeft),
          title: "label",
          fill: ({ marked }: DotRow) => (marked ? COLOURS.main : COLOURS.text),
        }),
        Plot.text(rows, { y, frameAnchor: "right", dx: marginRight - 2, text: "text" }),
      ],
    });
  };
