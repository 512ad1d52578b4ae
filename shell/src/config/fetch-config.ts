import type { WebConfig } from '@haazir/schema';
import { fetchOnce, forgetAnswer } from './fetch-once';

const PATH = '/config.json';
const DEADLINE_MS = 10_000;

export async function fetchConfig(): Promise<WebConfig> {
  const response = await fetchOnce(PATH, DEADLINE_MS);
  if (!response.ok) throw new Error(`The configuration answered ${response.status}`);
  return (await response.json().catch((error: unknown) => {
    // A Wi-Fi's sign-in page answers 200 too.
    forgetAnswer(PATH);
    throw error;
  })) as WebConfig;
}
