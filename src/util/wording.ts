/** `A, B or C`. Past `maxItems`, the rest are counted instead of named. */
export function listed(items: readonly string[], conjunction = "or", maxItems = 12): string {
  if (items.length > maxItems)
    return `${items.slice(0, maxItems).join(", ")} ${conjunction} ${items.length - maxItems} more`;
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

export const article = (noun: string): string => `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Control characters in a stranger's file must not reach a terminal as commands. */
export const printable = (text: string): string =>
  text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");

export const withCommas = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
