/** Such as "today at 19:12:05" or "3 Dec 2026 at 19:12:05", with the date and time in the reader's own style. */
export function timeText(time: number): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  return `${isToday ? "today" : date.toLocaleDateString([], { dateStyle: "medium" })} at ${date.toLocaleTimeString()}`;
}
