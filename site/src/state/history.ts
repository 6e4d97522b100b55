import { computed, signal } from "@preact/signals";

/** A value whose changes can be undone. Its states must be immutable. */
export class History<T> {
  readonly #timeline;
  readonly present;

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

  change(update: (state: T) => T): void {
    const { states, at } = this.#timeline.value;
    const next = update(this.present.value);
    this.#timeline.value = { states: [...states.slice(0, at + 1), next], at: at + 1 };
  }

  undo(): void {
    if (this.canUndo) this.#step(-1);
  }

  redo(): void {
    if (this.canRedo) this.#step(1);
  }

  #step(by: number): void {
    this.#timeline.value = { ...this.#timeline.value, at: this.#timeline.value.at + by };
  }
}
