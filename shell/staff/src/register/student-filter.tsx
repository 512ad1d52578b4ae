import type { Standing } from '@haazir/schema';
import { Check, matchesStudent, Row, SearchBox, useUrlParam } from '../../../ui';

interface Listed {
  student: Parameters<typeof matchesStudent>[1];
  figures: { standing: Standing };
}

/** A search and a below-requirement filter, both kept in the address. */
export function useStudentFilter() {
  const [search, setSearch] = useUrlParam('search');
  const [short, setShort] = useUrlParam('short');
  return {
    keeps: ({ student, figures }: Listed) =>
      matchesStudent(search, student) && !(short && figures.standing === 'meets'),
    controls: (
      <Row>
        <SearchBox label="Search students" value={search} onChange={setSearch} />
        <Check checked={short !== ''} onChange={() => setShort(short ? '' : 'true')}>
          Below requirement
        </Check>
      </Row>
    ),
  };
}
