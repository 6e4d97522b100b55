/** The selected region's name and type. */

import { ArrowDown, ArrowLeft, ArrowUp, Plus, Trash2, X } from "lucide-preact";
import { type Field, MOST_CELLS } from "../python/types.generated";
import { Button, IconButton, Select } from "../ui/controls";
import { languageOf } from "../ui/language";
import { KINDS, ROLES, withOption } from "./fields";
import { keyOf, type Layout, type Place } from "./layout";

interface FormProps {
  layout: Layout;
  /** Of the region itself, even while one of its options is selected. */
  place: Place;
  field: Field;
}

export function FieldForm(props: FormProps) {
  const { layout, place, field } = props;
  // All that is typed into one box is undone as one.
  const set = <Key extends keyof Field>(key: Key, value: Field[Key]) =>
    layout.change(place, { ...field, [key]: value }, `${key} ${keyOf(place)}`);
  const name = `name-${keyOf(place)}`;
  return (
    <>
      <Heading {...props} />
      {field.role !== "more" && (
        <div class="region-name">
          {field.role === "answer" && (
            <label class="number">
              Number
              <input
                id={name}
                type="text"
                value={field.number}
                autocomplete="off"
                onInput={(event) => set("number", event.currentTarget.value)}
              />
            </label>
          )}
          <label>
            {field.role === "answer" ? "Question" : "Label"}
            <textarea
              id={field.role === "answer" ? undefined : name}
              rows={1}
              lang={languageOf(field.question)}
              value={field.question}
              onInput={(event) => set("question", event.currentTarget.value)}
            />
          </label>
        </div>
      )}
      <Select
        id={field.role === "more" ? name : undefined}
        label="It holds"
        choices={ROLES}
        value={field.role}
        onChange={(role) => set("role", role)}
      />
      <Select
        label="Type"
        choices={KINDS}
        value={field.kind}
        onChange={(kind) => set("kind", kind)}
      />
      {field.kind === "list" && (
        <label>
          What may be written, one to a line
          <textarea
            rows={3}
            value={field.values.join("\n")}
            onInput={(event) => set("values", event.currentTarget.value.split("\n"))}
          />
        </label>
      )}
      {field.kind === "choice" ? (
        <Options {...props} />
      ) : (
        <label>
          Letter boxes
          <input
            type="number"
            min={0}
            max={MOST_CELLS}
            placeholder="None"
            value={field.cells || ""}
            onInput={(event) => set("cells", cellsIn(event.currentTarget.value))}
          />
        </label>
      )}
    </>
  );
}

function cellsIn(typed: string): number {
  return Math.min(Math.max(Math.round(Number(typed)), 0), MOST_CELLS);
}

function Heading({ layout, place, field }: FormProps) {
  const total = layout.pages[place.page]?.fields.length ?? 0;
  const moveBy = (step: number) => () => layout.reorder(place, field, place.field + step);
  return (
    <div class="region-head">
      <IconButton icon={ArrowLeft} label="All regions" onClick={() => layout.select(undefined)} />
      <h3>
        Region {place.field + 1} of {total}
      </h3>
      <IconButton
        icon={ArrowUp}
        label="Earlier in the order"
        disabled={place.field === 0}
        onClick={moveBy(-1)}
      />
      <IconButton
        icon={ArrowDown}
        label="Later in the order"
        disabled={place.field === total - 1}
        onClick={moveBy(1)}
      />
      <IconButton icon={Trash2} label="Delete the region" onClick={() => layout.remove(place)} />
    </div>
  );
}

function Options({ layout, place, field }: FormProps) {
  return (
    <fieldset class="region-options">
      <legend>Options</legend>
      {field.options.length === 0 && <p>Give each option a box. With none, it is read as text.</p>}
      {field.options.map((option, index) => {
        const at = { ...place, option: index };
        const rename = (text: string) =>
          layout.change(place, withOption(field, index, { ...option, text }), `text ${keyOf(at)}`);
        return (
          <div key={keyOf(at)}>
            <input
              id={`name-${keyOf(at)}`}
              type="text"
              aria-label={`Option ${index + 1}`}
              lang={languageOf(option.text)}
              value={option.text}
              autocomplete="off"
              onFocus={() => layout.select(at)}
              onInput={(event) => rename(event.currentTarget.value)}
            />
            <IconButton
              icon={X}
              label={`Delete option ${index + 1}`}
              onClick={() => layout.remove(at)}
            />
          </div>
        );
      })}
      <Button kind="quiet" icon={Plus} onClick={() => layout.addOption(place, field)}>
        Add an option
      </Button>
      <label class="tick">
        <input
          type="checkbox"
          checked={field.several}
          onChange={() => layout.change(place, { ...field, several: !field.several })}
        />
        More than one may be marked
      </label>
    </fieldset>
  );
}
