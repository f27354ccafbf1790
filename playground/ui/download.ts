export function download(name: string, text: string, type = "application/octet-stream"): void {
  // Excel reads accents rightly only after a byte-order mark.
  const mark = type === "text/csv" && !text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const href = URL.createObjectURL(new Blob([mark, text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
