import { SHEET_LIMITS } from '@haazir/schema';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Context, Services } from '../domain/core/context';
import { DomainError } from '../domain/core/domain-error';
import { requireRole } from '../domain/core/use-case';
import { openContext } from '../domain/identity/tokens';
import { answerFailure } from '../http/failure';
import { attachment } from './files/attachment';
import { openApiDocument } from './openapi';
import { type Input, methodAndPath, type Route } from './route';
import { ROUTES } from './routes/list';

function bodyFields(bytes: unknown): object {
  const body = Buffer.isBuffer(bytes) ? bytes.toString().trim() : '';
  if (body === '') return {};
  let fields: unknown;
  try {
    fields = JSON.parse(body);
  } catch {
    throw new DomainError('INVALID_INPUT', 'The request body is not valid JSON.');
  }
  if (typeof fields === 'object' && !Array.isArray(fields)) return fields ?? {};
  throw new DomainError('INVALID_INPUT', 'The request body must be a JSON object.');
}

function inputOf(
  { takesFile }: Route,
  { method, query, body, params }: FastifyRequest<{ Querystring: Input; Params: Input }>,
): Input {
  if (takesFile) return Object.assign(query, { file: body });
  return { ...(method === 'GET' ? query : bodyFields(body)), ...params };
}

export function serveRest(app: FastifyInstance, services: Services): Promise<void> {
  // Bodies are read as JSON whatever their type claims, and only once the caller is known.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

  app.setErrorHandler((error, request, reply) => {
    const { message, code, problems } = answerFailure(error, request, reply);
    const field = problems[0]?.field ?? undefined;
    return { error: message, code, field, requestId: code === 'INTERNAL' ? request.id : undefined };
  });

  async function admit({ role }: Route, { headers, ip }: FastifyRequest): Promise<Context> {
    const context = await openContext(services, {
      authorization: role === 'anyone' ? undefined : headers.authorization,
      address: ip,
    });
    if (role !== 'anyone' && role !== 'signed-in') requireRole(context, role);
    return context;
  }

  for (const route of ROUTES) {
    const { method, path } = methodAndPath(route);
    app.route<{ Querystring: Input; Params: Input }>({
      method,
      url: path,
      bodyLimit: route.takesFile && SHEET_LIMITS.bytes,
      // Before the body is read, so that only an admin can have the gateway hold a large one.
      onRequest: route.takesFile ? [(request) => admit(route, request)] : [],
      async handler(request, reply) {
        const context = await admit(route, request);
        if ('download' in route) {
          const { fileName, content } = await route.download(context, inputOf(route, request));
          return reply
            .type(route.contentType)
            .header('content-disposition', attachment(fileName))
            .send(content);
        }
        reply.status(route.creates ? 201 : 200);
        return route.handle(context, inputOf(route, request), () => void reply.status(200));
      },
    });
  }

  app.get('/openapi.json', () => openApiDocument(ROUTES));
  return Promise.resolve();
}
