export type Action = [label: string, target: string | (() => void)];

export interface View {
  state: 'working' | 'marked' | 'unmarked' | 'held';
  title: string;
  subject?: string;
  detail?: string;
  actions?: Action[];
  note?: string;
  /** It speaks of a scan that has yet to be sent. */
  kept?: true;
}

function control([label, target]: Action): HTMLElement {
  return typeof target === 'string'
    ? Object.assign(document.createElement('a'), { textContent: label, href: target })
    : Object.assign(document.createElement('button'), { textContent: label, onclick: target });
}

export function show({ state, title, subject = '', detail = '', actions = [], note = '' }: View): void {
  document.querySelector('main')?.setAttribute('data-state', state);
  for (const [selector, text] of Object.entries({
    h1: title,
    '#subject': subject,
    '#detail': detail,
    '#note': note,
  })) {
    document.querySelector(selector)?.replaceChildren(text);
  }
  document.querySelector('#actions')?.replaceChildren(...actions.map(control));
}
