import { useWholeList } from '@haazir/shell/sdk';
import { graphql } from '../../generated';

const CLASS_LIST = graphql(`
  query ClassList($id: ID!, $after: String) {
    serverTime
    class(id: $id) {
      id
      name
      subjectCode
      collegeName
      emptySessions {
        id
        startTime
        endTime
        viewerCanChange
        viewerCanDelete
      }
      formerStudents(first: 500) {
        nodes {
          endedAt
          student {
            id
            name
            email
            rollNumber
          }
        }
      }
      enrollments(status: approved, first: 500, after: $after) {
        nodes {
          id
          student {
            id
            name
            email
            rollNumber
          }
        }
      }
    }
  }
`);

/** A class and all its approved students, for the pages that deal in paper. */
export function useClassList(id: string) {
  const query = useWholeList(CLASS_LIST, { id }, (data) => data.class?.enrollments);
  return { query, taught: query.data?.class, students: query.nodes.map(({ student }) => student) };
}
