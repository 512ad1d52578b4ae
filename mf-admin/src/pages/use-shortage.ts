import { SHORTAGE_ORDERS, SHORTFALLS } from '@haazir/schema';
import { useDateRange, useSort, useTermParam } from '@haazir/shell/ui';
import { useSearchParams } from 'react-router';
import { graphql } from '../../generated';
import type { ShortagePageQuery } from '../../generated/graphql';
import { useUserFilter } from '../features/users/user-filter';

export const SHORTAGE = graphql(`
  query ShortagePage(
    $filter: ShortageFilter
    $termId: ID
    $orderBy: ShortageOrder
    $subjectCode: String
    $descending: Boolean
    $printed: Boolean! = false
    $first: Int!
    $after: String
  ) {
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
    stationery @include(if: $printed) {
      ...Stationery
    }
    placements(termId: $termId) {
      ...Placements
    }

    shortage(
      filter: $filter
      orderBy: $orderBy
      subjectCode: $subjectCode
      descending: $descending
      first: $first
      after: $after
    ) {
      totalCount
      asOf
      notes
      terms {
        id
        name
        countingRules {
          description
        }
      }
      standings {
        meets
        condonable
        below
        withoutSessions
      }
      subjects {
        code
        name
      }
      nodes {
        ...ShortageRow
      }
    }
  }
`);

/** The filter and the order that the address holds, which the list, its files and its print share. */
export function useShortageFilter() {
  const [params] = useSearchParams();
  const { search, department, batch, section } = useUserFilter();
  const termId = useTermParam();
  const { range, problem } = useDateRange();
  const { by, descending } = useSort();
  const [column, ...code] = by.split(' ');
  return {
    problem,
    order: {
      orderBy: SHORTAGE_ORDERS.find((order) => order === column),
      subjectCode: code.join(' ') || undefined,
      descending,
    },
    filter: {
      search,
      department,
      batch,
      section,
      ...range,
      below: SHORTFALLS.find((shortfall) => shortfall === params.get('below')),
      archived: params.has('archived'),
      termId,
    },
  };
}

/** Each term of the list, with its rules. */
export function describeTerms({ terms }: ShortagePageQuery['shortage']): string[] {
  return terms.map(({ name, countingRules }) => `${name}: ${countingRules.description}`);
}
