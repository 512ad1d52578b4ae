import { graphql } from '../../generated';

export const ARCHIVE_CLASSES = graphql(`
  mutation ArchiveClasses($filter: ClassFilter!) {
    result: classesArchive(filter: $filter) {
      count
    }
  }
`);

export const RESTORE_CLASSES = graphql(`
  mutation RestoreClasses($filter: ClassFilter!, $reason: String) {
    result: classesRestore(filter: $filter, reason: $reason) {
      count
    }
  }
`);
