// Types a frontend's operations against the committed schema, into its generated/ folder.
// It drives the client preset directly, because the codegen command needs a newer Node than Haazir does.

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { preset } from '@graphql-codegen/client-preset';
import { codegen } from '@graphql-codegen/core';
import { buildSchema, parse, Source, visit } from 'graphql';

const root = join(import.meta.dirname, '..');

const [PAGING] = /** @type {import('graphql').OperationDefinitionNode[]} */ (
  parse('{ pageInfo { hasNextPage endCursor } }').definitions
);

/**
 * A list that is asked for `after` a cursor also says where its next page starts, as `Pager` and `useWholeList` need.
 * @param {import('graphql').DocumentNode} document
 */
function withPageInfo(document) {
  return visit(document, {
    Field: {
      leave(field) {
        if (!field.selectionSet || !field.arguments?.some(({ name }) => name.value === 'after')) return field;
        const selections = [...field.selectionSet.selections, ...(PAGING?.selectionSet.selections ?? [])];
        return { ...field, selectionSet: { ...field.selectionSet, selections } };
      },
    },
  });
}

/** @param {string} folder */
function operationsUnder(folder) {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /(?<!\.test)\.tsx?$/.test(file),
  );
  return files.sort().flatMap((file) => {
    const location = join(folder, file);
    return [...readFileSync(location, 'utf8').matchAll(/\bgraphql\(\s*`([^`]*)`/g)].map(
      ([, rawSDL = '']) => ({
        location,
        rawSDL,
        document: withPageInfo(parse(new Source(rawSDL, location))),
      }),
    );
  });
}

/** @param {string} frontend */
export async function generateTypes(frontend) {
  const schema = readFileSync(join(root, 'schema/schema.graphql'), 'utf8');
  const folder = join(root, frontend, 'generated');
  const outputs = await preset.buildGeneratesSection({
    baseOutputDir: `${folder}/`,
    schema: parse(schema),
    schemaAst: buildSchema(schema),
    documents: operationsUnder(join(root, frontend, 'src')),
    presetConfig: { fragmentMasking: false },
    config: { scalars: { DateTime: 'string', Day: 'string' }, useTypeImports: true },
    plugins: [],
    pluginMap: {},
  });
  mkdirSync(folder, { recursive: true });
  for (const output of outputs) {
    const types = await codegen(output);
    // An untouched file does not wake a watching build.
    if (!existsSync(output.filename) || readFileSync(output.filename, 'utf8') !== types)
      writeFileSync(output.filename, types);
  }
}
