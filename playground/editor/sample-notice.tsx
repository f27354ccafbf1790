import type { JSX } from "preact";
import { hasSample, SAMPLE_NAME, withSampleDeleted, withSampleKept } from "../model/games.ts";
import { replaceText } from "../project/history.ts";
import { stack } from "../state/project.ts";
import { Button } from "../ui/controls.tsx";

/** Shown for as long as the sample rule is neither kept nor deleted. */
export function SampleNotice(): JSX.Element | null {
  const file = stack.value.find(hasSample);
  if (!file) return null;
  return (
    <div class="notice sample" role="group" aria-label="The sample rule">
      <div>
        <strong>{SAMPLE_NAME}</strong> is a sample. It moves the charts, but is left out of play and handouts.
      </div>
      <div class="row">
        <Button small onClick={() => replaceText(file.name, withSampleKept(file.text))}>
          Keep the sample
        </Button>
        <Button small onClick={() => replaceText(file.name, withSampleDeleted(file.text))}>
          Delete the sample
        </Button>
      </div>
    </div>
  );
}
