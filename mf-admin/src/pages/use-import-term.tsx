import { usePageQuery } from '@haazir/shell/sdk';
import { TermFilter, useTermParam } from '@haazir/shell/ui';
import { graphql } from '../../generated';

const TERMS = graphql(`
  query ImportTerms {
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
  }
`);

/** The open term that an import goes into, and the way to choose another. */
export function useImportTerm(none: string) {
  const termId = useTermParam();
  const terms = usePageQuery(TERMS, {}).data?.terms.nodes.filter(({ closedAt }) => !closedAt);
  const options: Record<string, string> = termId ? { termId } : {};
  return {
    options,
    name: (terms?.find(({ id }) => id === termId) ?? (terms?.length === 1 ? terms[0] : undefined))?.name,
    choice: <TermFilter terms={terms} none={none} />,
  };
}
