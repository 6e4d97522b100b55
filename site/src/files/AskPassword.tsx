import { render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import "../styles/password.css";

/** Resolves with what was typed, or with "" if the file is skipped. */
export async function askPassword(name: string, wasWrong: boolean): Promise<string> {
  const home = document.body.appendChild(document.createElement("div"));
  const typed = await new Promise<string>((answer) =>
    render(<AskPassword name={name} wasWrong={wasWrong} onAnswer={answer} />, home),
  );
  render(null, home);
  home.remove();
  return typed;
}

interface Props {
  name: string;
  wasWrong: boolean;
  onAnswer: (password: string) => void;
}

function AskPassword({ name, wasWrong, onAnswer }: Props) {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), []);
  const submit = (event: Event) => {
    event.preventDefault();
    onAnswer(field.current?.value ?? "");
  };
  return (
    <Dialog title="This PDF is locked" class="password" onClose={() => onAnswer("")}>
      <form class="form" onSubmit={submit}>
        <label>
          Password for {name}
          <input ref={field} type="password" autocomplete="off" required aria-invalid={wasWrong} />
        </label>
        {wasWrong && <p role="alert">That password is wrong. Try again.</p>}
        <p>Inkpair forgets it when you leave this page.</p>
        <div class="buttons">
          <Button onClick={() => onAnswer("")}>Skip this file</Button>
          <button type="submit" class="button primary">
            Open
          </button>
        </div>
      </form>
    </Dialog>
  );
}
