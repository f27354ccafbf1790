import "./ui/tokens.css";
import "./ui/controls.css";
import "./app.css";
import { render } from "preact";
import { App } from "./app.tsx";
import { workOffline } from "./offline.ts";
import { acceptDrops } from "./project/opening.ts";
import { followLink } from "./project/sharing.ts";
import { keepSaved, openSaved } from "./project/storage.ts";

async function start(home: Element): Promise<void> {
  await openSaved();
  await followLink();
  keepSaved();
  acceptDrops();
  addEventListener("hashchange", () => void followLink());
  home.replaceChildren();
  render(<App />, home);
  workOffline();
}

void start(document.querySelector("#app") ?? document.body);
