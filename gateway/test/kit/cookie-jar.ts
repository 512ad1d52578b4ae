/** As much of a browser as cookies and redirects need. The public address is played by the gateway on loopback. */
export function browserOf(haazir) {
  const { publicUrl } = haazir.config;
  const cookies = new Map();
  const visited = [];

  async function send(address, { headers = {}, ...options } = {}) {
    const url = address.replace(publicUrl, haazir.url);
    expect(new URL(url).hostname).toBe('127.0.0.1');
    visited.push(address);
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(url, { redirect: 'manual', headers: { cookie, ...headers }, ...options });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    return response;
  }

  /** Follows redirects until one leads to an address with this in it, which it gives. */
  async function follow(address, until) {
    let next = new URL(address, publicUrl).href;
    while (!next.includes(until)) next = new URL((await send(next)).headers.get('location'), next).href;
    return next;
  }

  async function call(name, body = {}, headers = {}) {
    const response = await send(`${publicUrl}/auth/browser/${name}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'haazir-page': '1', ...headers },
      body: JSON.stringify(body),
    });
    return { status: response.status, headers: response.headers, ...(await response.json()) };
  }
  return { cookies, visited, follow, call };
}
