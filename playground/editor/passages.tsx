import type { JSX } from "preact";
import type { Passage } from "../engine/page.ts";

export const Passages = ({ passages }: { passages: readonly Passage[] }): JSX.Element => (
  <ul class="passages">
    {passages.map(({ text, under }, index) => (
      <li key={index}>
        {text}
        {under && <Passages passages={under} />}
      </li>
    ))}
  </ul>
);
