import { type ComponentType, lazy } from 'react';

/** A page that is fetched when it is first shown, from a module that exports it by name. */
export function lazyPage<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
  name: Name,
): ComponentType {
  return lazy<ComponentType>(async () => ({ default: (await load())[name] }));
}
