import TestSequencer from '@jest/test-sequencer';

const LONGEST = /(histories|backup|generated-input|access|start)\.test/;

/** On a new machine jest goes by the size of a file, and would leave the longest to run alone at the end. */
export default class LongestFirst extends TestSequencer {
  sort(tests) {
    return [...super.sort(tests)].sort((one, other) => LONGEST.test(other.path) - LONGEST.test(one.path));
  }
}
