import "./ui/tokens.css";
import "./ui/controls.css";
import "./app.css";
import { render } from "preact";
import { App } from "./app.tsx";
import { startFirstChart } from "./charts/first-chart.ts";
import { workOffline } from "./project/offline.ts";
import { keepHistory } from "./project/history.ts";
import { acceptDrops, addFileOpener } from "./project/opening.ts";
import { requestPersistence } from "./project/persistence.ts";
import { startAutosave } from "./project/storage.ts";
import { followAddress } from "./project/switching.ts";
import { checkOnEdit } from "./state/project.ts";
import { openAtTable } from "./table/files.ts";

async function start(container: Element): Promise<void> {
  const opening = checkOnEdit(followAddress());
  void startFirstChart(opening);
  await opening;
  keepHistory();
  startAutosave();
  requestPersistence();
  addFileOpener(openAtTable);
  acceptDrops();
  container.replaceChildren();
  render(<App />, container);
  await workOffline();
}

void start(document.querySelector("#app") ?? document.body);
