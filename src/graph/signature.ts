// Structural equality of graph nodes, up to their positions in the source and the names of their locals.
/** Fields that cannot affect play: where a node was written, and what only `check` or the book reads. */
const IGNORED_FIELDS = new Set(["span", "text", "id", "limits", "has"]);

/** The end of a generated name, such as `Luck#3`. A user's name in brackets may end so too. */
const SERIAL_NUMBER = /#\d+$/;

type Fields = Readonly<Record<string, unknown>>;

/** Whether this field of a node declares a local or refers to one. */
const holdsLocal = (node: Fields, key: string): boolean =>
  key === "name"
    ? node["op"] === "local" || node["do"] === "let" || node["own"] === false
    : ["as", "into", "keep", "of"].includes(key);

const signatures = new WeakMap<object, string>();

/** Two nodes with one signature behave alike, whatever file they are in and whenever they were checked. */
export function signatureOf(part: object): string {
  let signature = signatures.get(part);
  if (signature !== undefined) return signature;
  // Locals are numbered through the whole ruleset, so they are numbered again here, by first use.
  const locals = new Map<string, number>();
  signature = JSON.stringify(part, function (this: Fields, key, value: unknown) {
    // A file's layer decides only between two `set`s.
    if (IGNORED_FIELDS.has(key) || (key === "layer" && this["operation"] !== "set")) return undefined;
    if (typeof value !== "string" || !holdsLocal(this, key) || !SERIAL_NUMBER.test(value)) return value;
    if (!locals.has(value)) locals.set(value, locals.size);
    return `#${locals.get(value)}`;
  });
  signatures.set(part, signature);
  return signature;
}

/** The items whose signatures are not equally often on both sides. */
export function symmetricDifference<Item extends object>(
  before: readonly Item[],
  after: readonly Item[],
  signature: (item: Item) => string = signatureOf,
): Item[] {
  const surplus = new Map<string, number>();
  for (const item of before) surplus.set(signature(item), (surplus.get(signature(item)) ?? 0) + 1);
  for (const item of after) surplus.set(signature(item), (surplus.get(signature(item)) ?? 0) - 1);
  return [...before, ...after].filter((item) => surplus.get(signature(item)) !== 0);
}
