import type { DemoAccount, WebConfig } from '@haazir/schema';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { join } from 'node:path';
import type { Config } from '../config';
import { serveBuild } from './assets';
import { contentSecurityPolicy } from './content-security-policy';
import { followFrontendsFile } from './frontends-file';
import { sendSmallFile } from './small-files';

/** Paths that are a page to a browser and a REST call to everyone else. */
const PAGE_AND_CALL = /^\/(admin\/(subjects|classes|users)|student\/classes\/[^/]+\/attendance)\/?$/;
const NEVER_A_PAGE = /^\/(auth|prof|attendance|certificates|assets|remotes)\//;

function pathOf({ url }: FastifyRequest): string {
  return url.split('?')[0] ?? '/';
}

function couldBeNavigation({ method, headers }: FastifyRequest): boolean {
  return (method === 'GET' || method === 'HEAD') && headers.authorization === undefined;
}

function wantsHtml({ headers }: FastifyRequest): boolean {
  return headers.accept?.includes('text/html') ?? false;
}

/** For a path that no route claims: the shell answers, with its own not-found page if need be. */
function isShellPath(request: FastifyRequest): boolean {
  const path = pathOf(request);
  if (!couldBeNavigation(request) || NEVER_A_PAGE.test(path)) return false;
  return wantsHtml(request) || ((request.headers.accept ?? '*/*') === '*/*' && !path.includes('.'));
}

interface ShellOptions {
  config: Config;
  directory: string;
  demoAccounts?: DemoAccount[];
}

/** Serves the shell: its files, its configuration, and its page at every path that a browser may open. */
export async function serveShell(app: FastifyInstance, { config, directory, demoAccounts }: ShellOptions) {
  const readRemotes = await followFrontendsFile(config.frontendsFile, app.log);
  const { gatewayUrl: gateway, contact, support, serviceWorker, ssoName } = config;
  const webConfig = async (): Promise<WebConfig> => ({
    gateway,
    remotes: await readRemotes(),
    serviceWorker,
    ssoName,
    contact,
    support,
    demoAccounts,
  });

  async function sendPage(reply: FastifyReply, file: string): Promise<FastifyReply> {
    reply
      .header('content-security-policy', contentSecurityPolicy(await webConfig(), reply.request.host))
      .header('permissions-policy', 'camera=(self), microphone=(), geolocation=()')
      .header('cross-origin-opener-policy', 'same-origin');
    return sendSmallFile(reply, join(directory, file), 'text/html');
  }

  app.addHook('onRequest', (request, reply, done) => {
    if (PAGE_AND_CALL.test(pathOf(request))) {
      reply.header('vary', 'Accept, Authorization, Origin');
      if (couldBeNavigation(request) && wantsHtml(request))
        return void sendPage(reply, 'index.html').catch(done);
    }
    done();
  });
  await serveBuild(app, directory, '');
  app.get('/config.json', webConfig);
  app.get('/shell-files.json', (_request, reply) =>
    sendSmallFile(reply, join(directory, 'shell-files.json'), 'application/json'),
  );
  app.get('/sw.js', (_request, reply) => {
    // A worker keeps the policy that it was installed with, and remotes may be moved after that.
    reply.header('content-security-policy', "default-src 'none'; connect-src *");
    return sendSmallFile(reply, join(directory, serviceWorker ? 'sw.js' : 'sw-off.js'), 'text/javascript');
  });
  app.get('/c', (_request, reply) => sendPage(reply, 'check-in.html'));
  app.setNotFoundHandler((request, reply) => {
    if (isShellPath(request)) return sendPage(reply, 'index.html');
    return reply.status(404).send({ error: 'There is nothing at this address.', code: 'NOT_FOUND' });
  });
}
