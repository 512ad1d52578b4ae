import type { CookieSerializeOptions } from '@fastify/cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';

/**
 * A cookie that scripts cannot read. Over HTTPS its prefix keeps a neighbouring subdomain from planting one. Browsers
 * share cookies between ports, so the port is in its name.
 */
export function secretCookie(purpose: string, options: CookieSerializeOptions, isSecure: () => boolean) {
  const nameFor = ({ port }: FastifyRequest) =>
    `${isSecure() ? '__Host-' : ''}haazir-${purpose}${port ?? ''}`;
  const settings = () => ({ ...options, httpOnly: true, path: '/', secure: isSecure() });
  return {
    read: (request: FastifyRequest) => request.cookies[nameFor(request)] ?? '',
    set: (reply: FastifyReply, value: string) =>
      void reply.setCookie(nameFor(reply.request), value, settings()),
    clear: (reply: FastifyReply) => void reply.clearCookie(nameFor(reply.request), settings()),
  };
}
