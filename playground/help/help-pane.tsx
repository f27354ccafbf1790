// The manual, in the page. It is part of the bundle, so it opens offline.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { titleOf } from "../model/files.ts";
import { LESSONS } from "../model/tour.ts";
import { isPhone, showResults } from "../state/navigation.ts";
import { Button, Select } from "../ui/controls.tsx";
import { openLesson } from "./lessons.ts";
import { helpPlace, showHelp } from "./manual.ts";
import { Markdown } from "./markdown.tsx";
import "./help.css";

const FILES = import.meta.glob<string>(["../../docs/*.md", "!**/{architecture,performance}.md"], {
  query: "?raw",
  import: "default",
  eager: true,
});
const PAGES = new Map(Object.entries(FILES).map(([path, text]) => [path.replace(/^.*\/|\.md$/g, ""), text]));
const FIRST = ["tour", "cheat-sheet", "language", "playground", "editor"];

function follow(href: string): (() => void) | undefined {
  const [file = "", heading] = href.split("#");
  const page = file.replace(/\.md$/, "") || helpPlace.peek().page;
  return PAGES.has(page) ? () => showHelp(page, heading) : undefined;
}

function lessonButton(heading: string): ComponentChildren {
  const lesson = LESSONS.find((one) => titleOf(one) === heading);
  if (!lesson) return null;
  // A lesson's words stand above it, which leaves this half free to show what it does.
  async function open(): Promise<void> {
    if (!isPhone.peek()) showResults("changes");
    await openLesson(lesson!);
  }
  return (
    <Button small look={lesson === LESSONS[0] ? "primary" : "plain"} onClick={() => void open()}>
      Open lesson {LESSONS.indexOf(lesson) + 1}
    </Button>
  );
}

export function HelpPane(): JSX.Element {
  const place = helpPlace.value;
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const headings = [...(pane.current?.querySelectorAll<HTMLElement>("[data-anchor]") ?? [])];
    const heading = headings.find(({ dataset }) => dataset.anchor === place.heading);
    pane.current?.closest(".view")?.scrollTo(0, heading?.offsetTop ?? 0);
  }, [place]);
  const choices = [...new Set([...FIRST, ...PAGES.keys()])].map((value) => ({
    value,
    label: /^# (.*)/.exec(PAGES.get(value) ?? "")?.[1],
  }));
  return (
    <div class="pane help" ref={pane}>
      <Select label="Page of the manual" value={place.page} choices={choices} onChange={(page) => showHelp(page)} />
      <Markdown text={PAGES.get(place.page) ?? ""} follow={follow} beside={lessonButton} />
    </div>
  );
}
