// All text reaches the page through this file, as text nodes and never as markup.

type Child = Node | string | false | null | undefined;

/** Characters that are invisible or reorder text. Joiners are not included, since emoji need them. */
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u200b\u2028\u2029\u2060\ufeff]/gu;

export function visible(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(INVISIBLE, (character) => {
    const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    return `‹U+${code}›`;
  });
}

export function fill(parent: Element, children: readonly Child[]): void {
  parent.replaceChildren();
  for (const child of children) {
    if (child) parent.append(typeof child === 'string' ? visible(child) : child);
  }
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  children: readonly Child[] | string = [],
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  fill(node, typeof children === 'string' ? [children] : children);
  return node;
}

export function button(
  className: string,
  children: readonly Child[] | string,
  onPress: () => void,
): HTMLButtonElement {
  const node = element('button', className, children);
  node.type = 'button';
  node.addEventListener('click', onPress);
  return node;
}

/** Names an element for a screen reader. */
export function labelled<Target extends Element>(node: Target, label: string): Target {
  node.setAttribute('aria-label', visible(label));
  return node;
}

export function setPressed(node: Element, isPressed: boolean): void {
  node.setAttribute('aria-pressed', String(isPressed));
}

/** Sets what stands between backticks as code. */
export function prose(text: string): Child[] {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? element('code', '', part) : part));
}

/** The arrow keys, Home and End move the focus among the `selector`s in `parent`. */
export function moveWithKeys(
  parent: HTMLElement,
  selector: string,
  back: string,
  on: string,
): void {
  parent.addEventListener('keydown', (event) => {
    const all = [...parent.querySelectorAll<HTMLElement>(selector)];
    const at = all.indexOf(event.target as HTMLElement);
    const to = { [back]: at - 1, [on]: at + 1, Home: 0, End: all.length - 1 }[event.key];
    const next = to === undefined ? undefined : all[to];
    if (at < 0 || !next || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    next.focus();
  });
}
