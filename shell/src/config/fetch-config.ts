import type { WebConfig } from '@haazir/schema';

export async function fetchConfig(): Promise<WebConfig> {
  const response = await fetch('/config.json');
  if (!response.ok) throw new Error(`The configuration answered ${response.status}`);
  return (await response.json()) as WebConfig;
}
