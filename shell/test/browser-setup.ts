// What jsdom lacks.

import '@testing-library/jest-dom';
import 'fake-indexeddb/auto';
import { deserialize, serialize } from 'node:v8';
import { TextDecoder, TextEncoder } from 'node:util';
import { configure } from '@testing-library/react';

Object.assign(globalThis, { TextDecoder, TextEncoder, isSecureContext: true });
globalThis.structuredClone = (value) => deserialize(serialize(value));

performance.getEntriesByType = () => [];

HTMLDialogElement.prototype.showModal = function () {
  this.open = true;
};
HTMLDialogElement.prototype.close = function () {
  this.open = false;
};

// A lazily loaded page is compiled on first use.
configure({ asyncUtilTimeout: 15_000 });

// Pages log a failed load as well as showing it, and many tests cause one.
beforeEach(() => jest.spyOn(console, 'warn').mockImplementation(() => undefined));
