import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface ButtonProps {
  icon?: LucideIcon;
  kind?: "primary" | "plain" | "quiet";
  disabled?: boolean;
  onClick: () => void;
}

export function Button(props: ButtonProps & { children: ComponentChildren }) {
  const { icon: Icon, kind = "plain", disabled, onClick, children } = props;
  return (
    <button type="button" class={`button ${kind}`} disabled={disabled} onClick={() => onClick()}>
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
