// The generated `graphql()` looks an operation up in one table of them all, which would put every page's operations
// into the first chunk. This loader writes each typed document where it is used.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const IMPORT = /^import \{ graphql \} from '([./]*\/generated)';$/m;
const CALL = /\bgraphql\(\s*`\s*(\w+) (\w+)[^`]*`,?\s*\)/g;

/** @type {import('@rspack/core').LoaderDefinitionFunction} */
export default function inlineOperations(source) {
  const folder = IMPORT.exec(source)?.[1];
  if (!folder || !this.context) return source;
  const file = join(this.context, folder, 'graphql.ts');
  this.addDependency(file);
  const documents = [
    ...readFileSync(file, 'utf8').matchAll(/^export const (\w+) = (\{.*\}) as unknown as /gm),
  ];
  const inlined = source.replace(CALL, (call, kind, name) => {
    const wanted = `${name}${kind === 'fragment' ? 'FragmentDoc' : 'Document'}`.toLowerCase();
    const document = documents.find(([, constant]) => constant?.toLowerCase() === wanted)?.[2];
    return document ? `(${document})` : call;
  });
  return /\bgraphql\(/.test(inlined) ? inlined : inlined.replace(IMPORT, '');
}
