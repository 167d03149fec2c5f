// All text reaches the page through this file, as text nodes and never as markup.

type Child = Node | string | false | null | undefined;
type Children = Child | readonly Children[];

/** Characters that are invisible or reorder text. Joiners are not included, since emoji need them. */
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u200b\u2028\u2029\u2060\ufeff]/gu;

export function visible(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(INVISIBLE, (character) => {
    const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    return `‹U+${code}›`;
  });
}

export function fill(parent: Element, children: Children): void {
  const append = (child: Children): void => {
    if (typeof child === 'string') parent.append(...(child ? [visible(child)] : []));
    else if (child instanceof Node) parent.append(child);
    else if (child) child.forEach(append);
  };
  parent.replaceChildren();
  append(children);
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  children: Children = [],
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  fill(node, children);
  return node;
}

export function button(className: string, label: Children, onPress: () => void): HTMLButtonElement {
  const node = element('button', className, label);
  node.type = 'button';
  node.addEventListener('click', onPress);
  return node;
}

export function panel(className: string, title: string, note: Child, body: Children): HTMLElement {
  const header = element('header', '', [element('h2', '', title), note]);
  return element('section', `panel ${className}`, [header, body]);
}

/** Names an element for a screen reader. */
export function labelled<Target extends Element>(node: Target, label: string): Target {
  node.setAttribute('aria-label', visible(label));
  return node;
}

/** The text may scroll, so the keyboard must be able to reach it. */
export function scrollable(body: HTMLElement, title: string): HTMLElement {
  body.tabIndex = 0;
  body.setAttribute('role', 'group');
  return labelled(body, title);
}

export function setPressed(node: Element, isPressed: boolean): void {
  node.setAttribute('aria-pressed', String(isPressed));
}

/** Lets a long path break after a slash, and not inside a name. */
export function breakable(text: string): Child[] {
  return text.split(/(?<=\/)/).flatMap((part, at) => (at > 0 ? [element('wbr'), part] : [part]));
}

/** Sets what stands between backticks as code. */
export function prose(text: string): Child[] {
  return text
    .split(/`([^`]+)`/)
    .flatMap((part, index) =>
      index % 2 === 1 ? element('code', '', breakable(part)) : breakable(part),
    );
}

type Keys = [back: string, on: string];

/** The arrow keys, Home and End move the focus among the `selector`s in `parent`. */
export function moveWithKeys(parent: HTMLElement, selector: string, [back, on]: Keys): void {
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
