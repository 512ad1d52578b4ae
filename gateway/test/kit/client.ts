import { createClient } from 'graphql-ws';
import { WebSocket } from 'ws';
import { atEnd } from './places';

const ENUM_FIELDS = [
  'status',
  'role',
  'kind',
  'countStart',
  'dutyLeave',
  'medicalLeave',
  'personalLeave',
  'steps',
  'step',
];

function literal(value, key?) {
  if (Array.isArray(value)) return `[${value.map((item) => literal(item, key))}]`;
  if (value === null || typeof value !== 'object')
    return ENUM_FIELDS.includes(key) || (key === 'ground' && /^[a-z]+$/.test(value))
      ? value
      : JSON.stringify(value);
  const given = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return `{${given.map(([name, inner]) => `${name}: ${literal(inner, name)}`)}}`;
}

/** One caller of one gateway, over real HTTP. */
export function clientOf(url, token?, extraHeaders = {}) {
  const authorization = token && `Bearer ${token}`;

  async function rest(method, path, body?, headers = {}) {
    const response = await fetch(url + path, {
      method,
      headers: {
        accept: 'application/json',
        'content-type': 'application/json',
        ...(token && { authorization }),
        ...extraHeaders,
        ...headers,
      },
      body: typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const text = bytes.toString();
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      bytes,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }

  const graphql = async (query, variables?) => (await rest('POST', '/graphql', { query, variables })).body;

  /** The one field of an operation that must not fail at the top level. */
  async function ask(query, variables?) {
    const { data, errors } = await graphql(query, variables);
    if (errors) throw new Error(JSON.stringify(errors));
    return Object.values(data)[0];
  }

  /** A mutation's payload. The arguments are written into the query, so a test needs no types for them. */
  const attempt = (name, args, selection = '') =>
    ask(
      `mutation { ${name}${literal(args).replace(/^\{(.*)\}$/s, (_all, inner) => inner && `(${inner})`)} { ${selection} userErrors { code message field } } }`,
    );

  /** Likewise, for one that must succeed. */
  async function act(name, args, selection?) {
    const payload = await attempt(name, args, selection);
    if (payload.userErrors.length > 0) throw new Error(`${name}: ${JSON.stringify(payload.userErrors)}`);
    return payload;
  }

  const refusalOf = async (name, args) => (await attempt(name, args)).userErrors[0]?.code;

  function socket() {
    const client = createClient({
      url: `${url.replace('http', 'ws')}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams: { authorization },
      retryAttempts: 0,
    });
    atEnd(() => client.terminate());
    return client;
  }

  return {
    token,
    rest,
    graphql,
    ask,
    attempt,
    act,
    refusalOf,
    socket,
    get: (path) => rest('GET', path),
    post: (path, body?) => rest('POST', path, body),
    put: (path, body) => rest('PUT', path, body),
    delete: (path) => rest('DELETE', path),
  };
}

export async function succeeding(call) {
  const { status, body, text } = await call;
  if (status >= 300) throw new Error(`Answered ${status}: ${text}`);
  return body;
}
