// V8 optimises code and collects garbage on threads of their own, which pays only while a core is idle. Under the tests
// none is, and most code that V8 would optimise is not run for long enough to repay it.

/** Has V8 wait longer before it optimises. Only Node 20 has this flag, and others would refuse to start with it. */
export const OPTIMISE_LATE = process.versions.node.startsWith("20.") ? ["--interrupt-budget=1000000"] : [];

export const COLLECT_SELDOM = ["--single-threaded-gc", "--min-semi-space-size=64", "--max-semi-space-size=64"];

/** The same for the browser, which passes over a flag that it does not know. */
export const IN_CHROMIUM = [
  "--invocation-count-for-maglev=4000",
  "--invocation-count-for-turbofan=40000",
  "--single-threaded-gc",
  "--min-semi-space-size=16",
];
