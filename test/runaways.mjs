const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

/** Rules that would hang or crash a careless interpreter, with what the refusal must say. */
export const RUNAWAYS = [
  { title: "a file of over 2 MB", text: "# padding\n".repeat(210_000), says: /limit of 2,000,000 characters/ },
  { title: "deep brackets", text: `stat A: ${"(".repeat(5000)}1${")".repeat(5000)}`, says: /limit of 100/ },
  { title: "a long run of `not`", text: `stat A: ${"not ".repeat(500)}yes`, says: /limit of 100/ },
  { title: "a line of 100,000 terms", text: `stat A: ${"1 + ".repeat(100_000)}1`, says: /limit of 2,000 words/ },
  {
    title: "deep blocks",
    text: `event Go:\n${lines(200, (depth) => `${" ".repeat(depth + 1)}if yes:`)}`,
    says: /limit of 100/,
  },
  {
    title: "a chain of 5,000 stats",
    text: `stat S0: 1\n${lines(5000, (index) => `stat S${index + 1}: S${index} + 1`)}`,
    says: /limit of 100/,
  },
  {
    title: "a chain of 5,000 parents",
    text: `${lines(5000, (index) => `test T${index} is a T${index + 1}`)}\ntest T5000`,
    says: /limit of 100/,
  },
  {
    title: "a chain of 5,000 heirs",
    text: `test T0\n${lines(5000, (index) => `test T${index + 1} is a T${index}`)}`,
    says: /limit of 100/,
  },
  {
    title: "stats that double in work",
    text: `stat S0: 0\n${lines(60, (index) => `stat S${index + 1}: S${index} + S${index}`)}`,
    what: "S60",
    says: /limit of 500,000 steps/,
  },
  {
    title: "values that double in work",
    text: `event Go:\n  require V60 = 0\n  value V0: 0\n${lines(60, (index) => `  value V${index + 1}: V${index} + V${index}`)}`,
    says: /limit of 500,000 steps/,
  },
  { title: "a stat that reads itself", text: "stat A: B\nstat B: A + 1", says: /A needs B needs A/ },
  {
    title: "a threshold that undoes itself",
    text: "stat A: 1\nthreshold High if A > 0: subtract 1 from A",
    says: /depends on itself/,
  },
  { title: "a loop with no end", text: "event Go:\n  repeat until no: let A = 1", says: /500,000 steps.*in Go/ },
  { title: "a loop of rolls", text: "event Go:\n  repeat until no: roll 10000d6", says: /500,000 steps.*in Go/ },
  {
    title: "a loop of talk",
    text: `event Go:\n  repeat until no: say "${"la".repeat(20_000)}"`,
    says: /500,000 steps.*in Go/,
  },
  {
    title: "rules that set each other off",
    text: "event Go: do Back\nevent Back: do Go",
    says: /limit of 100: Go → Back → Go/,
  },
  { title: "a queue that feeds itself", text: "event Go:\n  then do Go\n  then do Go", says: /500,000 steps/ },
  {
    title: "a number that doubles",
    text: "track N: 1\nevent Go:\n  repeat 40 times: multiply my N by 2",
    says: /limit of 2,000,000,000/,
  },
  {
    title: "dice that double",
    text: "track D: 1d6\nevent Go:\n  repeat 60 times: add my D to my D",
    says: /more parts than the limit/,
  },
  { title: "dice that nearly always explode", text: "event Go: roll 10000d1000!>1", says: /limit is 10,000/ },
  { title: "endless summoning", text: "creature Imp\nevent Go:\n  repeat until no: summon Imp", says: /limit of 500/ },
  { title: "a choice among a billion", text: "event Go: choose N from 1 to 1000000000", says: /limit of 1,000/ },
  {
    title: "open values that multiply",
    text: `event Go:\n  require no\n${lines(9, (index) => `  value V${index}: from 1 to 999`)}`,
    says: /500,000 steps/,
  },
  {
    title: "a tie that cannot be broken",
    text: "creature Imp\nevent Go:\n  summon Imp\n  order by highest 1, until untied",
    says: /500,000 steps/,
  },
];
