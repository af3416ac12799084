/** Finding and making the page's elements. Text is only ever set as text, never as HTML. */

export function find<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

export const element = (id: string): HTMLElement => find(id, HTMLElement);
export const button = (id: string): HTMLButtonElement => find(id, HTMLButtonElement);
export const input = (id: string): HTMLInputElement => find(id, HTMLInputElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Sets an element's text only if it has changed, so that a screen reader does not repeat it. */
export function setText(id: string, text: string): void {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}

/** Shows a slider's value in the `output` beside it. */
export function showValue(slider: HTMLInputElement): void {
  const output = slider.parentElement?.querySelector("output");
  if (output) output.value = slider.value + (slider.dataset.unit ?? "");
}

/** Marks one of some buttons as the chosen one. */
export function press(buttons: Iterable<Element>, isChosen: (button: HTMLElement) => boolean): void {
  for (const each of buttons) each.ariaPressed = String(isChosen(each as HTMLElement));
}

/** Shows a message over the level until it is dismissed, or the next thing works. */
export function complain(problem: unknown): void {
  const text = problem instanceof Error ? problem.message : String(problem);
  element("message").hidden = false;
  setText("message-text", text);
}

export function clearComplaint(): void {
  element("message").hidden = true;
}

/** Does what the user asked for, and shows any error as a message. */
export function attempt(action: () => unknown): void {
  try {
    const result = action();
    if (result instanceof Promise) result.catch(complain);
  } catch (error) {
    complain(error);
  }
}

export function on(id: string, event: "click" | "input" | "change", action: () => unknown): void {
  element(id).addEventListener(event, () => attempt(action));
}

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(1)} s`;
  const [amount, unit] = milliseconds < 0.1 ? [milliseconds * 1000, "µs"] : [milliseconds, "ms"];
  return `${amount.toFixed(amount < 1 ? 2 : amount < 10 ? 1 : 0)} ${unit}`;
}
