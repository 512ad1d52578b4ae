import { useCommand, usePageQuery } from '@haazir/shell/sdk';
import { ConfirmDialog, plural } from '@haazir/shell/ui';
import { graphql } from '../../../generated';

const CLASS_MARKS = graphql(`
  query ClassMarks($id: ID!) {
    class(id: $id) {
      id
      markCount
    }
  }
`);

const DELETE_CLASS = graphql(`
  mutation DeleteClass($id: ID!) {
    result: classDelete(id: $id) {
      userErrors {
        code
        message
        field
      }
    }
  }
`);

interface Props {
  held: { id: string; subjectName: string };
  onDeleted: () => void;
  onClose: () => void;
}

export function DeleteClassDialog({ held: { id, subjectName }, onDeleted, onClose }: Props) {
  const marks = usePageQuery(CLASS_MARKS, { id }, { fresh: true }).data?.class?.markCount;
  const remove = useCommand(DELETE_CLASS);
  return (
    <ConfirmDialog
      title="Delete Class"
      question={`Are you sure you want to delete "${subjectName}"? This action cannot be undone.`}
      consequence={`${marks === undefined ? 'All its attendance records' : plural(marks, 'attendance record')} will be deleted with it.`}
      confirmLabel="Delete"
      fallback="Failed to delete class"
      onConfirm={() => remove({ id }).then(onDeleted)}
      onClose={onClose}
    />
  );
}
