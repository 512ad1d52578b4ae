import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from '@haazir/schema';
import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  getNamedType,
  GraphQLError,
  type GraphQLNamedType,
  type GraphQLSchema,
  isObjectType,
  Kind,
  Lexer,
  type OperationDefinitionNode,
  type SelectionNode,
  type SelectionSetNode,
  Source,
  TokenKind,
  valueFromASTUntyped,
} from 'graphql';

export const MAX_TOKENS = 2000;
const MAX_DEPTH = 12;
const MAX_ALIASES = 15;
const MAX_REPEATS = 100;
const MAX_COST = 20_000;

// An object costs one. What runs a query of its own, and is not batched, costs more. A field that counts a
// whole class or college states its own cost, as its `complexity`.
const QUERY_COST = 20;
const MUTATION_COST = 500;
const INTROSPECTION_COST = 200;
/** What a list that is not a connection is taken to hold, unless it is asked for more. */
export const SHORT_LIST_SIZE = 5;

interface Size {
  depth: number;
  aliases: number;
  cost: number;
}

interface Operation {
  schema: GraphQLSchema;
  document: DocumentNode;
  operation: OperationDefinitionNode;
  variables: Record<string, unknown> | null | undefined;
}

/** Measures a validated operation. Each fragment is measured once, so a chain of them cannot stall the server. */
function measure({ schema, document, operation, variables }: Operation): Size {
  const defaults = (operation.variableDefinitions ?? []).map(
    ({ variable, defaultValue }) =>
      [variable.name.value, defaultValue && valueFromASTUntyped(defaultValue)] as const,
  );
  const values = { ...Object.fromEntries(defaults), ...variables };
  const fragments = document.definitions.filter(
    (node): node is FragmentDefinitionNode => node.kind === Kind.FRAGMENT_DEFINITION,
  );
  const measured = new Map<string, Size>();

  function sizeAsked({ arguments: given }: FieldNode, otherwise: number): number {
    const argument = given?.find(({ name }) => name.value === 'first');
    const first: unknown = argument && valueFromASTUntyped(argument.value, values);
    return typeof first === 'number' ? Math.min(Math.max(first, 1), MAX_PAGE_SIZE) : otherwise;
  }

  function ofField(node: FieldNode, parent: GraphQLNamedType | undefined, rows: number): Size {
    const own = node.alias ? 1 : 0;
    if (!node.selectionSet) return { depth: 1, aliases: own, cost: 0 };
    const field = isObjectType(parent) ? parent.getFields()[node.name.value] : undefined;
    const type = field && getNamedType(field.type);
    const paged = type?.name.endsWith('Connection');
    const inner = ofSelections(node.selectionSet, type, paged ? sizeAsked(node, DEFAULT_PAGE_SIZE) : 1);
    const aliases = inner.aliases + own;
    // Introspection is deep by nature, and graphql's own validation bounds it.
    if (!field)
      return { depth: 1, aliases, cost: INTROSPECTION_COST * Number(parent === schema.getQueryType()) };

    const isList = String(field.type).startsWith('[');
    const copies = node.name.value === 'nodes' ? rows : isList ? sizeAsked(node, SHORT_LIST_SIZE) : 1;
    const readCost = (field.extensions.complexity as number | undefined) ?? (paged ? QUERY_COST : 1);
    const work = parent === schema.getMutationType() ? MUTATION_COST : readCost;
    return { depth: inner.depth + 1, aliases, cost: work - 1 + copies * (1 + inner.cost) };
  }

  // The schema has no interfaces or unions, so a fragment's type is always its parent's.
  function ofSelection(node: SelectionNode, parent: GraphQLNamedType | undefined, rows: number): Size {
    if (node.kind === Kind.FIELD) return ofField(node, parent, rows);
    if (node.kind === Kind.INLINE_FRAGMENT) return ofSelections(node.selectionSet, parent, rows);
    const key = `${node.name.value} ${rows}`;
    const fragment = fragments.find(({ name }) => name.value === node.name.value);
    const size = measured.get(key) ?? ofSelections(fragment?.selectionSet, parent, rows);
    measured.set(key, size);
    return size;
  }

  function ofSelections(
    set: SelectionSetNode | undefined,
    parent: GraphQLNamedType | undefined,
    rows: number,
  ): Size {
    const total = { depth: 0, aliases: 0, cost: 0 };
    for (const selection of set?.selections ?? []) {
      const { depth, aliases, cost } = ofSelection(selection, parent, rows);
      total.depth = Math.max(total.depth, depth);
      total.aliases += aliases;
      total.cost += cost;
    }
    return total;
  }

  return ofSelections(operation.selectionSet, schema.getRootType(operation.operation) ?? undefined, 1);
}

/**
 * Validation compares every two fields of one name, so a few hundred of them would hold the event loop for a second.
 * This comes before it. Text that cannot be read, or is too long, is left for the parser to refuse.
 */
export function overRepeated(query: string): GraphQLError | undefined {
  const lexer = new Lexer(new Source(query));
  const counts = new Map<string, number>();
  try {
    for (let tokens = 0; lexer.advance().kind !== TokenKind.EOF; tokens++) {
      const { kind, value } = lexer.token;
      if (tokens > MAX_TOKENS) return undefined;
      if (kind === TokenKind.NAME) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
  } catch {
    return undefined;
  }
  const [name] = [...counts].find(([, count]) => count > MAX_REPEATS) ?? [];
  return name
    ? new GraphQLError(`The operation names ${name} more than ${MAX_REPEATS} times.`, {
        extensions: { code: 'TOO_LARGE' },
      })
    : undefined;
}

/** The refusal of an operation that asks for too much, on HTTP and on the socket alike. */
export function overLimit(operation: Operation): GraphQLError | undefined {
  const { depth, aliases, cost } = measure(operation);
  const message =
    (depth > MAX_DEPTH && `The operation is ${depth} levels deep, and the limit is ${MAX_DEPTH}.`) ||
    (aliases > MAX_ALIASES && `The operation has ${aliases} aliases, and the limit is ${MAX_ALIASES}.`) ||
    (cost > MAX_COST &&
      `The operation costs ${cost}, and the limit is ${MAX_COST}. Ask for smaller or fewer pages.`);
  return message ? new GraphQLError(message, { extensions: { code: 'TOO_LARGE' } }) : undefined;
}
