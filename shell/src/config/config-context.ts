import type { WebConfig } from '@haazir/schema';
import { createContext, use } from 'react';

export const ConfigContext = createContext<WebConfig | null>(null);

export function useConfig(): WebConfig {
  const config = use(ConfigContext);
  if (!config) throw new Error('The configuration has not been provided');
  return config;
}
