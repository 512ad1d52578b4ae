import { SHEET_LIMITS } from '@haazir/schema';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Context } from '../domain/core/context';
import { DomainError } from '../domain/core/domain-error';
import { requireRight } from '../domain/core/use-case';
import { openContext } from '../domain/identity/tokens';
import { admitRead, admitRequest, Serving } from '../http/admission';
import { answerFailure } from '../http/failure';
import { attachment } from './files/attachment';
import { streamedIfLong } from './long-answer';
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
  if (takesFile) return Object.assign(query, params, { file: body });
  return { ...(method === 'GET' ? query : bodyFields(body)), ...params };
}

async function answer(route: Route, context: Context, input: Input, reply: FastifyReply): Promise<unknown> {
  if ('download' in route) {
    const { fileName, content, contentType = route.contentType } = await route.download(context, input);
    reply.type(contentType).header('content-disposition', attachment(fileName));
    return content;
  }
  reply.status(route.creates ? 201 : 200).type('application/json; charset=utf-8');
  return streamedIfLong(await route.handle(context, input, () => void reply.status(200)));
}

/** A professor's own paths are for their teaching, whatever duties they hold. */
function callerOf(role: Route['role'], { headers: { authorization } }: FastifyRequest) {
  return role === 'anyone' ? {} : { authorization, seat: role === 'professor' && 'teaching' };
}

export function serveRest(app: FastifyInstance, serving: Serving): Promise<void> {
  // Bodies are read as JSON whatever their type claims, and only once the caller is known.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

  app.setErrorHandler((error, request, reply) => {
    const { message, code, problems, reading } = answerFailure(error, request, reply);
    const field = problems[0]?.field ?? undefined;
    return { error: message, code, field, reading, requestId: code === 'INTERNAL' ? request.id : undefined };
  });

  async function admit({ role }: Route, request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const context = await admitRequest(serving, request, reply, callerOf(role, request));
    if (role !== 'anyone' && role !== 'signed-in') requireRight(context, role);
    request.setDecorator('caller', context);
  }
  app.decorateRequest('caller');

  for (const route of ROUTES) {
    const { method, path } = methodAndPath(route);
    app.route<{ Querystring: Input; Params: Input }>({
      method,
      url: path,
      bodyLimit: route.takesFile && (route.maxBytes ?? SHEET_LIMITS.bytes),
      // For a file, before the body is read, so that only someone who may send it can have the gateway hold a large one.
      [route.takesFile ? 'onRequest' : 'preHandler']: (request: FastifyRequest, reply: FastifyReply) =>
        admit(route, request, reply),
      async handler(request, reply) {
        const context = request.getDecorator<Context>('caller');
        // A file may take a minute to arrive, and its token may have been revoked meanwhile.
        if (route.takesFile)
          context.actor = (
            await openContext(serving.services, {
              authorization: request.headers.authorization,
              address: request.ip,
            })
          ).actor;
        const leave = method === 'GET' ? await admitRead(context) : undefined;
        return answer(route, context, inputOf(route, request), reply).finally(leave);
      },
    });
  }

  app.get('/openapi.json', () => openApiDocument(ROUTES));
  return Promise.resolve();
}
