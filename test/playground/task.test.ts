import { expose } from "comlink";
import { expect, onTestFinished, test } from "vitest";
import { Task } from "../../playground/workers/task.ts";
import { fail } from "../../src/syntax/diagnostic.ts";

/** A task whose worker answers `wait` only when it is released. */
function bench(graceMs) {
  const seen = { answers: [], asked: [], stopped: 0, release: undefined };
  const api = {
    echo: (text) => (seen.asked.push(text), text),
    wait: (text) => new Promise((done) => (seen.release = () => done(text))),
    refuse: () => fail({ code: "no", message: "No.", hint: "" }),
  };
  const start = () => {
    const { port1, port2 } = new MessageChannel();
    expose(api, port2);
    onTestFinished(() => port1.close());
    return Object.assign(port1, { terminate: () => seen.stopped++ });
  };
  const task = new Task(start, { graceMs });
  task.answer.subscribe((answer) => answer && seen.answers.push(answer));
  return { task, seen, idle: () => expect.poll(() => task.running.value, { timeout: 20_000 }).toBe(false) };
}

test.each([
  ["is left to end", 60_000, 0],
  ["is stopped", 0, 1],
])("outdated work %s, its answer is dropped, and only the latest request follows", async (_, graceMs, stopped) => {
  const { task, seen, idle } = bench(graceMs);
  task.run((worker) => worker.wait("first"));
  await expect.poll(() => seen.release, { timeout: 20_000 }).toBeDefined();
  task.run((worker) => worker.echo("second"));
  task.run((worker) => worker.echo("third"));
  if (stopped) await idle();
  seen.release();
  await idle();
  expect(seen).toMatchObject({ answers: ["third"], asked: ["third"], stopped });
});

test("a refusal keeps its message, and the last good answer stays", async () => {
  const { task, idle } = bench();
  task.run((worker) => worker.echo("good"));
  await idle();
  task.run((worker) => worker.refuse());
  await idle();
  expect([task.answer.value, task.outdated.value, task.errors.value[0].message]).toEqual(["good", true, "No."]);
});
