import { existsSync } from "node:fs";

import { fileURLToPath } from "node:url";
import { fail } from "../../syntax/index.ts";
import { print, warn } from "../output.ts";

const HOST = "127.0.0.1";
const USUAL_PORT = 4680;

/** Serves the built playground on loopback. Without a port it takes the usual one, or any that is free. */
export async function playgroundCommand({ port, open: opens }: { port?: number; open: boolean }): Promise<void> {
  const folder = fileURLToPath(new URL("playground", import.meta.url));
  if (!existsSync(folder))
    fail({ code: "not-built", message: "The playground has not been built.", hint: "Run `npm run build` first." });
  const [{ createServer }, { default: sirv }] = await Promise.all([import("node:http"), import("sirv")]);
  const server = createServer(sirv(folder, { dev: true, etag: true }));
  const listen = (wanted: number): Promise<Error | undefined> =>
    new Promise((done) => server.once("error", done).listen(wanted, HOST, () => done(undefined)));
  const refused = (await listen(port ?? USUAL_PORT)) && (port === undefined ? await listen(0) : true);
  const address = server.address();
  if (refused || typeof address !== "object" || !address) {
    return fail({
      code: "port-taken",
      message: `Port ${port ?? USUAL_PORT} cannot be used.`,
      hint: "Another program may have it. Choose another with --port.",
    });
  }
  if (port === undefined && address.port !== USUAL_PORT)
    warn({
      code: "port-taken",
      message: `Port ${USUAL_PORT} is in use, so this playground is on port ${address.port}. A browser keeps saved projects apart for each port, so those saved on ${USUAL_PORT} will not show here. They are not lost.`,
      hint: `If a playground is running already, use it at http://${HOST}:${USUAL_PORT}/. Otherwise stop the program that has the port, and start again.`,
    });
  const url = `http://${HOST}:${address.port}/`;
  print(`The playground is at ${url}\nPress Ctrl+C to stop it.`);
  if (!opens) return;
  const { default: open } = await import("open");
  // The address is printed, so a machine with no browser loses nothing.
  await open(url).then(
    (opener) => opener.on("error", () => undefined),
    () => undefined,
  );
}
