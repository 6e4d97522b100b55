import { FolderOpen, X } from "lucide-preact";
import { useRef } from "preact/hooks";
import { messageOf } from "../../common/async";
import { checkReader } from "../../python/page-workers";
import type { Language } from "../../python/types.generated";
import { notify } from "../../state/problems";
import type { Setup } from "../../state/setup";
import { FileButton, IconButton, Select } from "../controls";
import { BlankChoice } from "./BlankChoice";

const LANGUAGES: Record<Language, string> = { en: "English", hi: "Hindi", bn: "Bangla" };

interface SetupProps {
  setup: Setup;
  onChange: (next: Setup) => void;
}

/** The language, the blank sheet and a school's own reader. Most scripts need none of them. */
export function SetupPanel({ setup, onChange }: SetupProps) {
  // A blank or a reader takes a while to open, and the rest may have changed by then.
  const latest = useRef({ setup, onChange });
  latest.current = { setup, onChange };
  const change = (part: Partial<Setup>) =>
    latest.current.onChange({ ...latest.current.setup, ...part });
  return (
    <div class="setup form">
      <Select
        label="Language"
        choices={LANGUAGES}
        value={setup.language}
        onChange={(language) => change({ language })}
      />
      <BlankChoice setup={setup} onChange={(blank) => change({ blank })} />
      <OwnReader reader={setup.reader} onChange={(reader) => change({ reader })} />
      {setup.language === "bn" && !setup.reader && (
        <p class="setup-note">Bangla is read in print. Of its handwriting, only numbers are.</p>
      )}
    </div>
  );
}

function OwnReader({ reader, onChange }: { reader?: File; onChange: (next?: File) => void }) {
  const load = async (given: File) => {
    try {
      // A copy, since the teacher's may be on a stick that is about to be pulled out.
      const file = new File([await given.arrayBuffer()], given.name);
      await checkReader(file);
      onChange(file);
    } catch (error) {
      notify(messageOf(error));
    }
  };
  if (reader) {
    return (
      <div class="in-use">
        <p>Reader: {reader.name}</p>
        <IconButton icon={X} label={`Stop using ${reader.name}`} onClick={() => onChange()} />
      </div>
    );
  }
  return (
    <FileButton
      icon={FolderOpen}
      class="quiet"
      accept=".onnx"
      onFiles={([file]) => file && load(file)}
    >
      Load your own reader
    </FileButton>
  );
}
