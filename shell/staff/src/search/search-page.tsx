import { HOME_PATHS, placementLabel } from '@haazir/schema';
import { Search, SearchX } from 'lucide-react';
import { Link } from 'react-router';
import { useHost, usePageQuery } from '../../../sdk';
import {
  Card,
  Columns,
  EmptyState,
  Loaded,
  Muted,
  Page,
  RowList,
  SearchBox,
  StudentLink,
  Titled,
  useHome,
  useUrlParam,
} from '../../../ui';
import { graphql } from '../../generated';
import { SEARCH_LABEL } from './frame-search';

const SEARCH = graphql(`
  query StaffSearch($search: String!, $asked: Boolean!) {
    serverTime
    studentSearch(search: $search, first: 30) @include(if: $asked) {
      totalCount
      nodes {
        id
        name
        email
        rollNumber
        department
        batch
        section
      }
    }
    classes(filter: { search: $search }, first: 30) @include(if: $asked) {
      totalCount
      nodes {
        id
        name
        subjectCode
        professor {
          id
          name
        }
      }
    }
  }
`);

function More({ list }: { list: { totalCount: number; nodes: unknown[] } }) {
  return <Muted>These are the first {list.nodes.length}. Type more to narrow them.</Muted>;
}

export function SearchPage() {
  const [search, setSearch] = useUrlParam('q');
  const home = useHome();
  const query = usePageQuery(SEARCH, { search, asked: search.trim() !== '' });
  // An adviser has only the classes that they teach, whose pages are among a professor's.
  const { user } = useHost();
  const classPath = (id: string) =>
    home !== HOME_PATHS.professor && (user.can?.includes('viewTimetable') ?? true)
      ? `${home}/classes/${id}/register`
      : `${HOME_PATHS.professor}/classes/${id}`;
  return (
    <Page
      title="Find"
      actions={<SearchBox label={SEARCH_LABEL} value={search} onChange={setSearch} autoFocus />}
    >
      <Loaded query={query} failure="Failed to search. Please try again.">
        {({ studentSearch: students, classes }) =>
          !students || !classes || students.totalCount + classes.totalCount === 0 ? (
            <Card>
              <EmptyState
                icon={students ? SearchX : Search}
                title={students ? 'Nothing matches' : 'Whom are you looking for?'}
              >
                Type a name, a roll number or a subject.
              </EmptyState>
            </Card>
          ) : (
            <Columns>
              {students.totalCount > 0 && (
                <Card
                  title={`Students (${students.totalCount})`}
                  footer={students.totalCount > students.nodes.length && <More list={students} />}
                  flush
                >
                  <RowList>
                    {students.nodes.map((student) => (
                      <li key={student.id}>
                        <Titled title={<StudentLink student={student} />}>
                          {[student.rollNumber ?? student.email, placementLabel(student)]
                            .filter(Boolean)
                            .join(' · ')}
                        </Titled>
                      </li>
                    ))}
                  </RowList>
                </Card>
              )}
              {classes.totalCount > 0 && (
                <Card
                  title={`Classes (${classes.totalCount})`}
                  footer={classes.totalCount > classes.nodes.length && <More list={classes} />}
                  flush
                >
                  <RowList>
                    {classes.nodes.map(({ id, name, subjectCode, professor }) => (
                      <li key={id}>
                        <Titled title={<Link to={classPath(id)}>{name}</Link>}>
                          {subjectCode} · {professor.name}
                        </Titled>
                      </li>
                    ))}
                  </RowList>
                </Card>
              )}
            </Columns>
          )
        }
      </Loaded>
    </Page>
  );
}
