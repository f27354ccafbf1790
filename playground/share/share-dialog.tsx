import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { withCommas } from "../engine/page.ts";
import { scene } from "../state/project.ts";
import { Button, Field, Notice } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { errorText } from "../ui/messages.tsx";
import { shareLink } from "./link.ts";
import { downloadProject } from "../project/storage.ts";

/** The longest message that some chat services take. */
const CHAT_LIMIT = 2000;
const isLocal = /^(?:localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);

export function ShareDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const link = useSignal("");
  const linkError = useSignal("");
  const copied = useSignal<boolean | undefined>(undefined);
  useEffect(() => {
    shareLink().then(
      (made) => (link.value = made),
      (error: unknown) => (linkError.value = errorText(error)),
    );
  }, []);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link.value);
      copied.value = true;
    } catch {
      copied.value = false;
    }
  }
  const actions = (
    <>
      <Button icon="download" onClick={downloadProject}>
        Download the project
      </Button>
      <Button look="primary" icon={copied.value ? "check" : "link"} disabled={!link.value} submit>
        {copied.value ? "Copied" : "Copy the link"}
      </Button>
    </>
  );
  return (
    <Dialog title="Share" onClose={onClose} onSubmit={() => void copy()} actions={actions}>
      <p>
        The link holds the rules in play{scene.value && ", the encounter, its characters and its seed"}. Nothing is
        uploaded, and it never replaces the reader's own work.
      </p>
      {linkError.value ? (
        <Notice tone="error">{linkError.value}</Notice>
      ) : (
        <Field label="Link">
          <input readOnly value={link.value} onFocus={({ currentTarget }) => currentTarget.select()} />
        </Field>
      )}
      {copied.value === false && <Notice tone="warning">This browser would not copy it. Copy it from the box.</Notice>}
      {link.value.length > CHAT_LIMIT && (
        <Notice tone="warning">
          It has {withCommas(link.value.length)} characters, which some chat apps cut short. A file is safer.
        </Notice>
      )}
      {isLocal && (
        <p class="faint">
          This page is served from your own computer, so the link works only for someone who runs Houserule too.
        </p>
      )}
    </Dialog>
  );
}
