import { useCommand, usePageQuery } from '@haazir/shell/sdk';
import { ConfirmDialog, plural } from '@haazir/shell/ui';
import { ARCHIVE_CLASSES } from '@haazir/shell/staff';
import { graphql } from '../../../generated';

const CLASS_MARKS = graphql(`
  query ClassMarks($id: ID!) {
    class(id: $id) {
      id
      markCount
      broughtForwardCount
    }
  }
`);

const DELETE_CLASS = graphql(`
  mutation DeleteClass($id: ID!, $reason: String) {
    result: classDelete(id: $id, reason: $reason) {
      __typename
    }
  }
`);

interface Props {
  held: { id: string; name: string; archivedAt: string | null };
  onDeleted: () => void;
  onClose: () => void;
}

export function DeleteClassDialog({ held: { id, name, archivedAt }, onDeleted, onClose }: Props) {
  const { markCount: marks, broughtForwardCount } =
    usePageQuery(CLASS_MARKS, { id }, { fresh: true }).data?.class ?? {};
  const brought = broughtForwardCount
    ? `, and the figures brought forward for ${plural(broughtForwardCount, 'student')},`
    : '';
  const remove = useCommand(DELETE_CLASS);
  const archive = useCommand(ARCHIVE_CLASSES);
  const safer = {
    label: 'Archive Instead',
    about: 'Archiving is safer: its history stays, and it can be undone.',
    run: () => archive({ filter: { ids: [id] } }).then(onDeleted),
  };
  return (
    <ConfirmDialog
      title="Delete Class"
      question={`Are you sure you want to delete "${name}"? This action cannot be undone.`}
      consequence={`${marks === undefined ? 'All its attendance records' : plural(marks, 'attendance record')}${brought} will be deleted with it.`}
      safer={archivedAt ? undefined : safer}
      confirmLabel="Delete"
      fallback="Failed to delete class"
      onConfirm={(reason) => remove({ id, reason }).then(onDeleted)}
      onClose={onClose}
    />
  );
}
