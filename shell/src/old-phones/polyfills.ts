// What iOS 14 and Chrome 87 lack. Newer browsers never fetch this.

import 'core-js/es/array/at';
import 'core-js/es/object/has-own';
import 'core-js/es/string/at';
import dialogPolyfill from 'dialog-polyfill';

// Apollo uses it only to tidy up after objects that have been collected.
if (!('FinalizationRegistry' in globalThis))
  Object.assign(globalThis, {
    FinalizationRegistry: class {
      register = () => undefined;
      unregister = () => false;
    },
  });

if (!('showModal' in document.createElement('dialog')))
  Object.assign(HTMLElement.prototype, {
    showModal(this: HTMLDialogElement) {
      // This gives the element methods of its own.
      dialogPolyfill.forceRegisterDialog(this);
      const cover = { position: 'fixed', top: '0', right: '0', bottom: '0', left: '0' };
      Object.assign(this.style, cover, { height: 'fit-content', margin: 'auto', overflow: 'auto' });
      this.showModal();
      Object.assign((this.nextElementSibling as HTMLElement).style, cover, {
        background: 'rgba(12, 12, 20, 0.55)',
      });
    },
  });
