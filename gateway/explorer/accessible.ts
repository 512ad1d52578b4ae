/** GraphiQL has no setting for either: its editors have no labels, and its tabs hold buttons, which a tab's role hides. */
export function keepAccessible(root: HTMLElement): void {
  new MutationObserver(() => {
    for (const editor of root.querySelectorAll('textarea:not([aria-label])'))
      editor.ariaLabel = editor.closest('[aria-label]')?.ariaLabel ?? 'Editor';
    for (const part of root.querySelectorAll('[role=tablist], [role=tab]')) part.role = null;
    for (const tab of root.querySelectorAll('.graphiql-tab[aria-selected]')) {
      tab.ariaCurrent = tab.ariaSelected;
      tab.ariaSelected = null;
    }
  }).observe(root, { subtree: true, childList: true, attributeFilter: ['aria-selected'] });
}
