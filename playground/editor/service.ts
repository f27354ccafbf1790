import { type Remote, wrap } from "comlink";
import type { Source } from "../engine/page.ts";
import { stack } from "../state/project.ts";
import { announce, errorText } from "../ui/messages.tsx";
import type { ServiceApi } from "./service.worker.ts";
import "../workers/errors.ts";

let remote: Remote<ServiceApi> | undefined;
let sent: Source[] | undefined;

/** The language service, over the rules as they now stand. It runs no rules, so nothing it does needs stopping. */
export function service(): Remote<ServiceApi> {
  remote ??= wrap<ServiceApi>(new Worker(new URL("service.worker.ts", import.meta.url), { type: "module" }));
  if (sent !== stack.peek()) void remote.open((sent = stack.peek()));
  return remote;
}

/** A file's text once it is tidy. If it cannot be tidied, the page says why. */
export async function tidied(file: string): Promise<string | undefined> {
  try {
    return await service().format(file);
  } catch (error) {
    announce("editor", { tone: "warning", text: `It cannot be tidied yet. ${errorText(error)}` });
    return undefined;
  }
}
