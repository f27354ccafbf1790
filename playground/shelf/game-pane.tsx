// The rules in play as a reference: everything by its sort, a search, and a page for each thing.
import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Passages } from "../editor/passages.tsx";
import { useServiceAnswer } from "../editor/service-answer.ts";
import { service } from "../editor/service.ts";
import {
  type BuiltInWord,
  capitalised,
  groupHeading,
  type Listing,
  type Recipe,
  type ReferencePage,
  touchesByHeading,
} from "../engine/page.ts";
import { projectId } from "../project/storage.ts";
import { reveal } from "../state/navigation.ts";
import { game, isBroken } from "../state/project.ts";
import { Button, Checkbox, Notice, TextField } from "../ui/controls.tsx";
import { Prose } from "../ui/diagnostics.tsx";
import { addRecipe, alter, ownBlockOf, remove, restore } from "./altering.ts";
import "./game.css";

const query = signal("");
const isOnlyHouse = signal(false);
/** The pages that were opened one from another. The last is on show. */
const trail = signal<Listing[]>([]);
effect(() => void (game.value, projectId.value, (trail.value = [])));

const MARKS = { new: "house rule", changed: "changed", removed: "removed" };

const Mark = ({ house }: Pick<Listing, "house">): JSX.Element | null =>
  house ? <span class="badge house">{MARKS[house]}</span> : null;

function Link({ to }: { to: Listing }): JSX.Element {
  const { name, word, house } = to;
  return (
    <button
      type="button"
      class={`entry ${house ?? ""}`}
      title={word}
      onClick={() => (trail.value = [...trail.peek(), { name, word }])}
    >
      <span>{name}</span> <Mark house={house} />
    </button>
  );
}

function Links({
  heading,
  note,
  all,
}: {
  heading: string;
  note?: string;
  all: readonly Listing[];
}): JSX.Element | null {
  if (all.length === 0) return null;
  return (
    <section aria-label={heading}>
      <h3>
        {heading} <span class="faint">{note}</span>
      </h3>
      <div class="entries">
        {[...new Map(all.map((one) => [`${one.word} ${one.name}`, one]))].map(([key, one]) => (
          <Link key={key} to={one} />
        ))}
      </div>
    </section>
  );
}

const Word = ({ word: { name, meaning, sample } }: { word: BuiltInWord }): JSX.Element => (
  <li>
    <p>
      <strong>{name}</strong>: <Prose text={meaning} />
    </p>
    <pre class="source">{sample}</pre>
  </li>
);

function Recipes({ all }: { all: readonly Recipe[] }): JSX.Element | null {
  if (all.length === 0 || isOnlyHouse.value) return null;
  return (
    <section aria-label="Recipes" class="recipes">
      <h3>
        Recipes <span class="faint">worked house rules to start from</span>
      </h3>
      {all.map((recipe) => (
        <details key={recipe.title}>
          <summary>{recipe.title}</summary>
          <p>
            <Prose text={recipe.advice} />
          </p>
          <pre class="source">{recipe.source}</pre>
          <Button onClick={() => addRecipe(recipe)}>Copy to my rules</Button>
        </details>
      ))}
    </section>
  );
}

const isWanted = ({ house }: Listing): boolean => !isOnlyHouse.value || house !== undefined;

function Contents(): JSX.Element | null {
  const contents = useServiceAnswer("game", () => service().contents());
  if (!contents) return null;
  const groups = contents.groups.map((group) => ({ ...group, members: group.members.filter(isWanted) }));
  return (
    <>
      {groups.map(({ word, meaning, members }) => (
        <Links key={word} heading={groupHeading(word)} note={meaning} all={members} />
      ))}
      {groups.every(({ members }) => members.length === 0) && <p>No house rule has touched anything yet.</p>}
      <Recipes all={contents.recipes} />
      {!isOnlyHouse.value && (
        <section aria-label="Words that every game has">
          <h3>Words that every game has</h3>
          <ul class="touches">
            {contents.words.map((word) => (
              <Word key={word.name} word={word} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function Found(): JSX.Element | null {
  const answer = useServiceAnswer("game", () => service().search(query.value));
  if (!answer) return null;
  const found = answer.found.filter(isWanted);
  return (
    <>
      <ul class="touches" aria-label="Found">
        {answer.word && <Word word={answer.word} />}
        {found.map((one) => (
          <li key={`${one.word} ${one.name}`}>
            <Link to={one} /> <span class="faint">{one.word}</span>
            <p class="summary">{one.summary}</p>
          </li>
        ))}
      </ul>
      {found.length === 0 && !answer.word && answer.recipes.length === 0 && (
        <p>Nothing in these rules speaks of that. Clear the box to see all that they have.</p>
      )}
      {answer.more > 0 && <p class="faint">There are {answer.more} more. Type more words to narrow them down.</p>}
      <Recipes all={answer.recipes} />
    </>
  );
}

function Alterations({ page }: { page: ReferencePage }): JSX.Element | null {
  const { house, lines, name } = page;
  const own = ownBlockOf(page);
  if (house === "removed")
    return own?.block.name === name ? (
      <div>
        <Button icon="undo" onClick={() => restore(page)}>
          Bring it back
        </Button>
      </div>
    ) : null;
  const isChangeOfOwn = own?.block.name === name && own.block.opening.startsWith("change ");
  const choices: [label: string, meaning: string, act: () => unknown][] = [];
  if (own) choices.push(["Edit", "Go to your lines.", () => reveal({ ...own.block.span, end: own.block.span.start })]);
  if (!own && lines.change) choices.push(["Change", "Alter some of it, or add to it.", () => alter(page, "change")]);
  if ((!own || isChangeOfOwn) && lines.replace)
    choices.push(["Replace", "Rewrite it, starting from a copy.", () => alter(page, "replace")]);
  if (lines.remove) choices.push(["Remove", "Play without it.", () => remove(page)]);
  return (
    <div class="alterations">
      {choices.map(([label, meaning, act]) => (
        <div key={label}>
          <Button onClick={act}>{label}</Button>
          <span class="faint">{meaning}</span>
        </div>
      ))}
    </div>
  );
}

function Page(): JSX.Element | null {
  const wanted = trail.value.at(-1);
  const answer = useServiceAnswer("game", async () => {
    const listing = trail.value.at(-1);
    return { listing, page: listing && (await service().page(listing)) };
  });
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus();
    heading.current?.closest(".view")?.scrollTo(0, 0);
  }, [answer?.listing]);
  if (!wanted || answer?.listing !== wanted) return null;
  const { page } = answer;
  if (!page) return <p>These rules no longer have {wanted.name}.</p>;
  const parts = { "Its figures and dice": page.values, "Its outcomes": page.outcomes };
  return (
    <>
      <article class="card column">
        <div class="row">
          <h2 ref={heading} tabIndex={-1}>
            {page.word === "kind" ? capitalised(page.name) : page.name}
          </h2>
          <span class="badge">{page.word}</span>
          <Mark house={page.house} />
        </div>
        {page.text && <p class="own-words">{page.text}</p>}
        <Passages passages={page.english} />
        {Object.entries(parts).map(
          ([label, names]) =>
            names.length > 0 && (
              <p key={label} class="faint">
                {label}: {names.join(", ")}
              </p>
            ),
        )}
        {page.source && (
          <details>
            <summary class="faint">As it is written</summary>
            <pre class="source">{page.source}</pre>
          </details>
        )}
        <Alterations page={page} />
      </article>
      <Links heading="It comes with" all={page.within ? [page.within] : []} />
      <Links heading={groupHeading(page.name)} all={page.members} />
      <Links heading="It uses" all={page.reads} />
      {touchesByHeading(page.touchedBy).map(([title, touches]) =>
        touches.every(({ how }) => how === "has" || how === "inherits") ? (
          <Links key={title} heading={title} all={touches} />
        ) : (
          <section key={title} aria-label={title}>
            <h3>{title}</h3>
            <ul class="touches">
              {touches
                .toSorted((a, b) => Number(!a.house) - Number(!b.house))
                .map((touch) => (
                  <li key={touch.place}>
                    <Link to={touch} /> <span class="faint">{touch.word}</span>
                    <p class="summary">{touch.english ?? <code>{touch.source}</code>}</p>
                  </li>
                ))}
            </ul>
          </section>
        ),
      )}
    </>
  );
}

export function GamePane(): JSX.Element {
  const isOnPage = trail.value.length > 0;
  function search(typed: string): void {
    query.value = typed;
    trail.value = [];
  }
  return (
    <div class="pane game">
      <div class="row">
        <TextField
          label="Search the game"
          hint="A name, or an idea such as healing"
          value={query.value}
          onChange={search}
        />
        {isOnPage ? (
          <Button icon="left" onClick={() => (trail.value = trail.peek().slice(0, -1))}>
            Back
          </Button>
        ) : (
          <Checkbox label="Only house rules" value={isOnlyHouse.value} onChange={(to) => (isOnlyHouse.value = to)} />
        )}
      </div>
      {isBroken.value && (
        <Notice tone="warning">The rules have errors, so they are shown as far as they can be read.</Notice>
      )}
      {isOnPage ? <Page /> : query.value.trim() ? <Found /> : <Contents />}
    </div>
  );
}
