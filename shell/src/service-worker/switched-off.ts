// Served in the worker's place when the operator has switched it off. A browser fetches this even if its pages are broken.

import { forgetCopies } from './copies';
import { worker } from './scope';

worker.addEventListener('install', (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener('activate', (event) =>
  event.waitUntil(Promise.all([forgetCopies(), worker.registration.unregister()])),
);
