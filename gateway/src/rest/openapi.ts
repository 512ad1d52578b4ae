import { ERROR_STATUSES } from '@haazir/schema';
import * as z from 'zod';
import { version } from '../../../package.json';
import { methodAndPath, type Route } from './route';

const failure = z.object({
  error: z.string().describe('A sentence for the user.'),
  code: z.enum(Object.keys(ERROR_STATUSES)).describe('More codes may be added.'),
  field: z.string().optional().describe('The field at fault, for invalid input.'),
  requestId: z.string().optional().describe('Finds the failure in the log, for a 500.'),
});

// As input, objects are open: later releases add fields.
function jsonSchema(rule: z.ZodType) {
  const schema = z.toJSONSchema(rule, { io: 'input', unrepresentable: 'any' });
  delete schema.$schema;
  return schema;
}

function json(description: string, rule: z.ZodType) {
  return { description, content: { 'application/json': { schema: jsonSchema(rule) } } };
}

function successes(route: Route) {
  if ('download' in route)
    return {
      200: {
        description: 'The file.',
        content: Object.fromEntries(
          [route.contentType, ...(route.otherTypes ?? [])].map((type) => [type, {}]),
        ),
      },
    };
  if (!route.creates) return { 200: json('Done.', route.answers) };
  return { 201: json('Created.', route.answers), 200: json('It was already there.', route.answers) };
}

function requestBody(route: Route, method: string) {
  if (route.takesFile) return { required: true, content: { '*/*': {} } };
  return method !== 'GET' && route.takes
    ? { required: true, ...json('The fields.', route.takes) }
    : undefined;
}

function operation(route: Route) {
  const { method, path } = methodAndPath(route);
  const inQuery =
    (method === 'GET' || route.takesFile) && route.takes
      ? Object.entries(jsonSchema(route.takes).properties ?? {})
      : [];
  return {
    summary: route.summary,
    tags: [path.split('/')[1]],
    security: route.role === 'anyone' ? [] : [{ bearer: [] }],
    parameters: [
      ...(path.includes(':id')
        ? [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }]
        : []),
      ...inQuery.map(([name, schema]) => ({ name, in: 'query', schema })),
    ],
    requestBody: requestBody(route, method),
    responses: { ...successes(route), default: { $ref: '#/components/responses/Failure' } },
  };
}

export function openApiDocument(routes: Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const { method, path } = methodAndPath(route);
    (paths[path.replace(':id', '{id}')] ??= {})[method.toLowerCase()] = operation(route);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Haazir REST API', version },
    paths,
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      responses: { Failure: json('The call was refused, or failed.', failure) },
    },
  };
}
