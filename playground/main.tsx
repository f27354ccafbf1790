import { type JSX, render } from "preact";
import { GAMES } from "./games.ts";
import icon from "./icon.svg";
import { PlayPane } from "./play-pane.tsx";
import { RulesPane } from "./rules-pane.tsx";
import { chooseGame, game } from "./state.ts";
import "./style.css";

function App(): JSX.Element {
  return (
    <>
      <header>
        <h1>
          <img src={icon} alt="" /> Houserule
        </h1>
        <label>
          Ruleset
          <select value={game.value.name} onChange={({ currentTarget }) => chooseGame(currentTarget.value)}>
            {GAMES.map(({ name, title }) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </select>
        </label>
      </header>
      <main>
        <RulesPane />
        <PlayPane key={game.value.name} />
      </main>
    </>
  );
}

render(<App />, document.querySelector("#app") ?? document.body);
