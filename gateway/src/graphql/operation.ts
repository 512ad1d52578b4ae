import { type DocumentNode, Kind, type OperationDefinitionNode, type SelectionSetNode } from 'graphql';
import type { Operation } from '../http/operation';

/** Most pages ask for these beside what they are about. */
const INCIDENTAL = ['serverTime', '__typename'];

function* fieldsOf({ selections }: SelectionSetNode, document: DocumentNode): Generator<string> {
  for (const selection of selections) {
    if (selection.kind === Kind.FIELD) yield selection.name.value;
    else if (selection.kind === Kind.INLINE_FRAGMENT) yield* fieldsOf(selection.selectionSet, document);
    else
      for (const definition of document.definitions)
        if (definition.kind === Kind.FRAGMENT_DEFINITION && definition.name.value === selection.name.value)
          yield* fieldsOf(definition.selectionSet, document);
  }
}

/** For a document that has been validated, and is within the limits. */
export function describeOperation(
  { name, selectionSet }: OperationDefinitionNode,
  document: DocumentNode,
): Operation {
  const fields = [...fieldsOf(selectionSet, document)];
  return {
    operation: fields.find((field) => !INCIDENTAL.includes(field)) ?? fields[0] ?? '',
    operationName: name?.value.slice(0, 64),
  };
}
