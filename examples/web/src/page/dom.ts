// Everything that the page shows goes in as text, never as markup.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, fields: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), fields);
  element.append(...children);
  return element;
}

export function say(text: string, isTrouble = false): void {
  Object.assign(byId('message'), { textContent: text, className: isTrouble ? 'trouble' : '' });
}

/** Shows why it failed, if it does. The game goes on. */
export async function attempt(work: () => void | Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    say(`That cannot be used: ${(error as Error).message}`, true);
  }
}
