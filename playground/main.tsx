import "./ui/tokens.css";
import "./ui/controls.css";
import "./app.css";
import { render } from "preact";
import { App } from "./app.tsx";

render(<App />, document.querySelector("#app") ?? document.body);
