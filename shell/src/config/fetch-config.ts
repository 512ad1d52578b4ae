import type { WebConfig } from '@haazir/schema';
import { fetchOnce } from './fetch-once';

export async function fetchConfig(): Promise<WebConfig> {
  const response = await fetchOnce('/config.json');
  if (!response.ok) throw new Error(`The configuration answered ${response.status}`);
  return (await response.json()) as WebConfig;
}
