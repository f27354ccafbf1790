import { expect, test } from "vitest";
import { mapJobs } from "../../src/analysis/workers/pool.ts";

/** Each worker answers with its own name. */
const poolOf = (...names) => names.map((name) => async () => name);
const trials = (series) => [...series].map((name) => ({ do: "trial", series: name }));

test("a series goes back to the worker that has its recording, in a later batch too", async () => {
  const pool = poolOf("A", "B");
  expect(await mapJobs(trials("xyxy"), { pool })).toEqual(["A", "B", "A", "B"]);
  expect(await mapJobs(trials("yx"), { pool })).toEqual(["B", "A"]);
  expect(await mapJobs(trials("y"), { pool })).toEqual(["B"]);
});

test("an idle worker shares a long series, and leaves a short one alone", async () => {
  expect(new Set(await mapJobs(trials("xxxxxxxx"), { pool: poolOf("A", "B") }))).toEqual(new Set("AB"));
  expect(await mapJobs(trials("xxx"), { pool: poolOf("A", "B") })).toEqual(["A", "A", "A"]);
});

test("every job is run when two analyses share a pool", async () => {
  const pool = poolOf("A", "B", "C");
  const batches = ["xyzxw", "wzz", "yxwv", "v"].map(trials);
  const results = await Promise.all(batches.map((jobs) => mapJobs(jobs, { pool })));
  expect(results.map((names) => names.filter(Boolean).length)).toEqual([5, 3, 4, 1]);
});
