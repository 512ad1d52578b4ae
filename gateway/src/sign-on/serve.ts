// The only paths that use cookies. They are for the shell's own pages, and are no part of the API.

import cookies from '@fastify/cookie';
import {
  BROWSER_HEADER,
  BROWSER_PATH,
  DAY,
  keptCookieName,
  MINUTE,
  SECOND,
  SSO_PATH,
  type SsoFailure,
} from '@haazir/schema';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Config } from '../config';
import type { User } from '../db/entities/user';
import { DomainError } from '../domain/core/domain-error';
import type { Unchecked } from '../domain/core/input';
import { newSecret } from '../domain/core/secrets';
import { keepLogin, restoreLogin } from '../domain/identity/kept-logins';
import { finishSignOn, noteSignOn } from '../domain/identity/single-sign-on';
import { admitRequest, type Serving } from '../http/admission';
import { answerFailure } from '../http/failure';
import { secretCookie } from './cookies';
import { describeFailure, openProvider, wasTurnedDown } from './provider';

/** As long as a browser allows. The login itself still ends after 30 idle days. */
const KEPT_SECONDS = (400 * DAY) / SECOND;
const ROUND_TRIP = { sameSite: 'lax', maxAge: (15 * MINUTE) / SECOND } as const;

export function callbackOf({ gatewayUrl }: Config, publicUrl: string): string {
  return `${gatewayUrl || publicUrl}${SSO_PATH}/callback`;
}

/** As the shell's fragment LoginUser has it. */
function present({ id, name, email, role, confirmed, teaching, college }: User) {
  return {
    id,
    name,
    email,
    role,
    confirmed,
    teaching,
    college: college && { id: college.id, name: college.name, timeZone: college.timeZone },
  };
}

/** Before CORS answers a preflight. Only a shell that is served apart may send cookies from another origin. */
export function allowShellsCookies(app: FastifyInstance, { gatewayUrl, publicUrl }: Config): void {
  if (!gatewayUrl) return;
  app.addHook('onRequest', ({ url, headers }, reply, done) => {
    if (url.startsWith(BROWSER_PATH) && headers.origin === publicUrl)
      reply.header('access-control-allow-credentials', 'true');
    done();
  });
}

export async function serveSignOn(app: FastifyInstance, config: Config, serving: Serving): Promise<void> {
  const { site } = serving.services;
  const isSecure = () => site.publicUrl.startsWith('https:');
  const begun = secretCookie('sso', ROUND_TRIP, isSecure);
  const vouched = secretCookie('ticket', ROUND_TRIP, isSecure);
  const kept = secretCookie('login', { sameSite: 'strict', maxAge: KEPT_SECONDS }, isSecure);
  await app.register(cookies);
  app.setErrorHandler((error, request, reply) => {
    const { message, code, problems } = answerFailure(error, request, reply);
    return { error: message, code, field: problems[0]?.field ?? undefined };
  });

  function fromOwnPage(request: FastifyRequest, reply: FastifyReply) {
    if (!request.headers[BROWSER_HEADER])
      throw new DomainError('FORBIDDEN', "Only Haazir's own pages can do this.");
    return admitRequest(serving, request, reply, { authorization: request.headers.authorization });
  }
  const fieldsOf = ({ body }: FastifyRequest) => Object(body) as Unchecked & object;

  function keep(reply: FastifyReply, secret: string): void {
    kept.set(reply, secret);
    reply.setCookie(keptCookieName(String(reply.request.port ?? '')), '1', {
      path: '/',
      sameSite: 'lax',
      maxAge: KEPT_SECONDS,
      secure: isSecure(),
    });
  }
  app.post(`${BROWSER_PATH}/keep`, async (request, reply) => {
    keep(reply, await keepLogin(await fromOwnPage(request, reply), fieldsOf(request)));
    return {};
  });
  app.post(`${BROWSER_PATH}/restore`, async (request, reply) => {
    const secret = kept.read(request);
    const { user, ...login } = await restoreLogin(await fromOwnPage(request, reply), { secret });
    keep(reply, secret);
    return { ...login, user: present(user) };
  });

  if (!config.sso) return;
  const provider = openProvider(config.sso);
  const toLogin = (reply: FastifyReply, outcome: SsoFailure | 'done') =>
    reply.redirect(`${site.publicUrl}/login?sso=${outcome}`, 303);
  function fail(reply: FastifyReply, failure: SsoFailure, error: unknown) {
    reply.log.warn({ reason: describeFailure(error) }, 'single sign-on failed');
    return toLogin(reply, failure);
  }

  app.get<{ Querystring: { afresh?: string } }>(SSO_PATH, async ({ query }, reply) => {
    const secret = newSecret();
    try {
      const address = await provider.addressFor(
        secret,
        callbackOf(config, site.publicUrl),
        'afresh' in query,
      );
      begun.set(reply, secret);
      return await reply.redirect(address, 302);
    } catch (error) {
      return fail(reply, 'unavailable', error);
    }
  });
  app.get(`${SSO_PATH}/callback`, async (request, reply) => {
    const secret = begun.read(request);
    if (!secret) return toLogin(reply, 'failed');
    begun.clear(reply);
    try {
      const returnedTo = new URL(callbackOf(config, site.publicUrl));
      returnedTo.search = new URL(request.url, returnedTo).search;
      const person = await provider.personAt(secret, returnedTo);
      if (!person) return await toLogin(reply, 'outsider');
      vouched.set(reply, await noteSignOn(await admitRequest(serving, request, reply, {}), person));
      return await toLogin(reply, 'done');
    } catch (error) {
      return fail(reply, wasTurnedDown(error) ? 'cancelled' : 'failed', error);
    }
  });
  app.post(`${BROWSER_PATH}/finish`, async (request, reply) => {
    const context = await fromOwnPage(request, reply);
    const { user, ...login } = await finishSignOn(context, {
      ...fieldsOf(request),
      ticket: vouched.read(request),
    });
    vouched.clear(reply);
    return { ...login, user: present(user) };
  });
}
