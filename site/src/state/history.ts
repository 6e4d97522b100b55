import { computed, signal } from "@preact/signals";

/** A value whose changes can be undone. Its states must be immutable. */
export class History<T> {
  readonly #timeline;
  readonly present;
  #gesture: unknown;

  constructor(first: T) {
    this.#timeline = signal({ states: [first], at: 0 });
    this.present = computed(() => this.#timeline.value.states[this.#timeline.value.at] as T);
  }

  get canUndo(): boolean {
    return this.#timeline.value.at > 0;
  }

  get canRedo(): boolean {
    return this.#timeline.value.at < this.#timeline.value.states.length - 1;
  }

  /** Changes in a row with the same `gesture`, such as one drag's, are undone as one. */
  change(update: (state: T) => T, gesture?: unknown): void {
    const { states, at } = this.#timeline.value;
    const next = update(this.present.value);
    const place = gesture !== undefined && gesture === this.#gesture ? at : at + 1;
    this.#gesture = gesture;
    this.#timeline.value = { states: [...states.slice(0, place), next], at: place };
  }

  undo(): void {
    if (this.canUndo) this.#step(-1);
  }

  redo(): void {
    if (this.canRedo) this.#step(1);
  }

  #step(by: number): void {
    this.#gesture = undefined;
    this.#timeline.value = { ...this.#timeline.value, at: this.#timeline.value.at + by };
  }
}
