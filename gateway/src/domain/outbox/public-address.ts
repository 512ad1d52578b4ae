import ipaddr from 'ipaddr.js';

export const PRIVATE_ADDRESS = 'The address is a private one. Whoever runs the server can allow those';

/** Whether an IP address is on the open internet: not loopback, private, link-local, or another in disguise. */
export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  return (
    parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3')))
  );
}

/** What can be told from the address alone. A name is checked again on connecting, by what it then resolves to. */
export function objectionToUrl(address: string, allowsPrivate: boolean): string | undefined {
  const { protocol, hostname } = new URL(address);
  const host = hostname.replace(/^\[|[\].]$/g, '');
  if (allowsPrivate) return undefined;
  if (ipaddr.isValid(host) ? !isPublicAddress(host) : /(^|\.)localhost$/.test(host)) return PRIVATE_ADDRESS;
  return protocol === 'https:' ? undefined : 'The address must begin with https://';
}
