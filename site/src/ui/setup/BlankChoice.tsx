import { FileText, SquareDashed, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../common/async";
import { SCAN_TYPES } from "../../files/scan";
import { draftBlank, isLayout, openLayout } from "../../forms/blanks";
import { RegionEditor } from "../../forms/RegionEditor";
import type { Blank } from "../../python/types.generated";
import { notify } from "../../state/problems";
import type { Setup } from "../../state/setup";
import { Button, FileButton, IconButton } from "../controls";

interface ChoiceProps {
  setup: Setup;
  onChange: (blank: Blank | undefined) => void;
}

/** A saved layout is used at once. Proposed regions are shown first, so pages are read but once. */
export function BlankChoice({ setup: { blank, language }, onChange }: ChoiceProps) {
  const [editing, setEditing] = useState<Blank>();
  const [opening, setOpening] = useState<{ text: string; stop: AbortController }>();

  const open = async (files: File[]) => {
    const stop = new AbortController();
    const { signal } = stop;
    const say = (text: string) => signal.aborted || setOpening({ text, stop });
    const onPage = (page: number, total: number) => say(`Finding regions: ${page} of ${total}…`);
    say("Opening the blank…");
    try {
      const [first] = files;
      const saved = first && files.length === 1 && (await isLayout(first));
      const opened = await (saved
        ? openLayout(first)
        : draftBlank(files, { language, signal, onPage }));
      if (!signal.aborted) (saved ? onChange : setEditing)(opened);
    } catch (error) {
      if (!signal.aborted) notify(`The blank could not be used. ${messageOf(error)}`);
    } finally {
      if (!signal.aborted) setOpening(undefined);
    }
  };
  const cancel = () => {
    opening?.stop.abort();
    setOpening(undefined);
  };
  const done = (edited: Blank) => {
    setEditing(undefined);
    onChange(edited);
  };

  return (
    <>
      {opening ? (
        <div class="in-use">
          <p aria-live="polite">{opening.text}</p>
          <IconButton icon={X} label="Stop opening the blank" onClick={cancel} />
        </div>
      ) : blank ? (
        <div class="in-use">
          <Button kind="quiet" icon={SquareDashed} onClick={() => setEditing(blank)}>
            Edit the blank’s regions
          </Button>
          <IconButton icon={X} label="Stop using the blank" onClick={() => onChange(undefined)} />
        </div>
      ) : (
        <FileButton
          icon={FileText}
          class="quiet"
          accept={`${SCAN_TYPES},.json`}
          multiple
          onFiles={open}
        >
          Add a blank worksheet
        </FileButton>
      )}
      {editing && <RegionEditor blank={editing} onDone={done} />}
    </>
  );
}
