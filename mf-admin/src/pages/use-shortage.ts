import { SHORTFALLS } from '@haazir/schema';
import { useDateRange } from '@haazir/shell/ui';
import { useSearchParams } from 'react-router';
import { graphql } from '../../generated';
import { useUserFilter } from '../features/users/user-filter';

export const SHORTAGE = graphql(`
  query ShortagePage($filter: ShortageFilter, $first: Int!, $after: String) {
    placements {
      ...Placements
    }
    collegePolicy {
      ...CollegePolicy
    }
    shortage(filter: $filter, first: $first, after: $after) {
      totalCount
      asOf
      notes
      standings {
        meets
        condonable
        below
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

/** The filter that the address holds, which the list, its files and its print share. */
export function useShortageFilter() {
  const [params] = useSearchParams();
  const { search, department, batch, section } = useUserFilter();
  const { range, problem } = useDateRange();
  return {
    problem,
    filter: {
      search,
      department,
      batch,
      section,
      ...range,
      below: SHORTFALLS.find((shortfall) => shortfall === params.get('below')),
      archived: params.has('archived'),
    },
  };
}
