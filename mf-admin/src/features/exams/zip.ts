// Loaded on demand through this file, so that the rest of the library is left out.
export { zipSync } from 'fflate';
