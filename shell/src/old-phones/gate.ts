// Runs before anything else, and is compiled to ES5 so that any browser can.

// These two arrived with iOS 14 and Chrome 87, the oldest that Haazir runs on.
const supported =
  'any' in ((window as { Promise?: object }).Promise ?? {}) && CSS.supports('text-underline-offset', '1px');

const complete =
  'hasOwn' in Object &&
  'at' in [] &&
  'FinalizationRegistry' in window &&
  'showModal' in document.createElement('dialog');

if (!supported) {
  stop();
  location.replace('/old-browser.html');
} else if (!complete) {
  // Written, and not appended, so that the page's other scripts wait for it.
  document.write(`<script src="${document.currentScript?.dataset.polyfills}"></script>`);
}

export {};
