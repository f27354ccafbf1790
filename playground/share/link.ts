import { fragmentOf, type Project } from "../engine/page.ts";
import { project, scene, setup, stack } from "../state/project.ts";
import { sheetsIn } from "../table/roster.ts";

/** What a link carries: the rules in play, the encounter and its characters. No other file, and nobody's notes. */
function sharedPart({ name, game, files }: Project): Project {
  const { scene: _scene, ...rules } = setup.peek();
  const encounter = scene.peek();
  return {
    name,
    game,
    files: files.filter((file) => stack.peek().some((used) => used.name === file.name)),
    setups: [rules],
    characters: sheetsIn(encounter?.sides.flat() ?? []).map(({ notes: _notes, ...sheet }) => ({ ...sheet, game })),
    scene: encounter && { ...encounter, game },
  };
}

export const shareLink = async (): Promise<string> =>
  new URL(await fragmentOf(sharedPart(project.peek())), location.href.split(/[?#]/)[0]).href;
