import { useWholeList } from '@haazir/shell/sdk';
import { graphql } from '../../generated';

const TERMS = graphql(`
  query Terms($after: String) {
    terms(first: 100, after: $after) {
      nodes {
        ...TermSummary
      }
    }
  }
`);

export const TERMS_FAILED = 'Failed to load terms. Please try again.';

/** All of the college's, latest first. */
export function useTerms() {
  return useWholeList(TERMS, {}, (data) => data.terms);
}
