import { useId } from "preact/hooks";
import { keepNothing, setKeepNothing } from "../keeping";
import "./device.css";

export function KeepNothing() {
  const note = useId();
  return (
    <div class="keep-nothing">
      <label>
        <input
          type="checkbox"
          checked={keepNothing.value}
          aria-describedby={note}
          onChange={(event) => setKeepNothing(event.currentTarget.checked)}
        />
        Keep nothing on this device
      </label>
      <p id={note}>
        A new class lasts only until its tab is closed, so save it as a project file. What is stored
        already stays until you erase it.
      </p>
    </div>
  );
}
