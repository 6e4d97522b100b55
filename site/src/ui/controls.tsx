import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface ButtonProps {
  icon?: LucideIcon;
  kind?: "primary" | "plain" | "quiet";
  disabled?: boolean;
  /** For a button that stays down. */
  pressed?: boolean;
  onClick: () => void;
}

export function Button(props: ButtonProps & { children: ComponentChildren }) {
  const { icon: Icon, kind = "plain", disabled, pressed, onClick, children } = props;
  return (
    <button
      type="button"
      class={`button ${kind}`}
      disabled={disabled}
      aria-pressed={pressed}
      onClick={() => onClick()}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton(props: ButtonProps & { icon: LucideIcon; label: string }) {
  const { icon: Icon, label, disabled, onClick } = props;
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={() => onClick()}
    >
      <Icon aria-hidden />
    </button>
  );
}

interface SelectProps<Value extends string> {
  id?: string;
  label: string;
  /** What each value is called. */
  choices: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}

export function Select<Value extends string>(props: SelectProps<Value>) {
  const spare = useId();
  const { id = spare, label, choices, value, onChange } = props;
  return (
    <div class="select">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value as Value)}
      >
        {(Object.keys(choices) as Value[]).map((each) => (
          <option key={each} value={each}>
            {choices[each]}
          </option>
        ))}
      </select>
    </div>
  );
}

interface FileButtonProps {
  icon: LucideIcon;
  class: string;
  accept: string;
  multiple?: boolean;
  /** Chooses a folder, and gives every file under it. */
  folder?: boolean;
  capture?: "environment";
  onFiles: (files: File[]) => void;
  children: ComponentChildren;
}

export function FileButton(props: FileButtonProps) {
  const { icon: Icon, class: look, folder, onFiles, children, ...input } = props;
  const choose = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = [...(currentTarget.files ?? [])];
    // Or choosing the same file again would be no change.
    currentTarget.value = "";
    if (files.length > 0) onFiles(files);
  };
  const whole = folder && { webkitdirectory: true };
  return (
    <label class={`button ${look}`}>
      <Icon aria-hidden />
      {children}
      <input type="file" class="unseen" onChange={choose} {...input} {...whole} />
    </label>
  );
}
