import { spawnSync } from "node:child_process";

export const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

export async function timed(work) {
  const started = performance.now();
  const result = await work();
  return { ms: performance.now() - started, result };
}

/** The first call, which includes compiling the JavaScript, and the median of those after it. Nothing is kept between calls. */
export async function repeated(work, times = 7) {
  const runs = [];
  for (let run = 0; run <= times; run++) runs.push(await timed(work));
  return { first: runs[0].ms, ms: median(runs.slice(1).map(({ ms }) => ms)), result: runs[0].result };
}

const PEAK =
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS,process.cpuUsage().user))';

/** A whole Node process: the best of some runs. */
export function wholeProcess(words, { times = 3, status = 0 } = {}) {
  const runs = Array.from({ length: times }, () => {
    const started = performance.now();
    const ran = spawnSync(process.execPath, ["--import", PEAK, ...words], { encoding: "utf8", maxBuffer: 1 << 28 });
    if (ran.status !== status)
      throw new Error(`${words.join(" ")} exited with ${ran.status}: ${ran.stderr.slice(0, 300)}`);
    const [, peak, processor] = [...ran.stderr.matchAll(/peak (\d+) (\d+)/g)].at(-1);
    return { ms: performance.now() - started, mb: peak / 1024, processor: processor / 1000, output: ran.stdout };
  });
  return runs.reduce((best, next) => (next.ms < best.ms ? next : best));
}

export const command = (words, options) =>
  wholeProcess([`${options?.folder ?? "."}/dist/houserule.js`, ...words], options);

export const shown = (ms) => (ms >= 1000 ? `${(ms / 1000).toFixed(1)} s` : `${Number(ms.toPrecision(2))} ms`);
export const row = (work, figures) => console.log(`${work.padEnd(44)} ${figures}`);

export function agree(work, same) {
  if (!same) throw new Error(`${work}: the two answers differ.`);
}

/** Some calls of the library, each made once, in turn, in a fresh process: the median of each, as `{ ms, mb, answer }`. */
export function firstCalls(jobs, times = 5) {
  const runs = Array.from({ length: times }, () =>
    JSON.parse(wholeProcess(["bench/first-call.mjs", JSON.stringify(jobs)], { times: 1 }).output),
  );
  return jobs.map((_, at) => runs.map((run) => run[at]).sort((a, b) => a.ms - b.ms)[times >> 1]);
}

export const firstCall = (job, times) => firstCalls([job], times)[0];

export const timesAsFast = (ours, theirs, peer) =>
  `${(theirs.ms / ours.ms).toFixed(1)} times as fast as ${peer}: ${shown(ours.ms)} against ${shown(theirs.ms)}`;
