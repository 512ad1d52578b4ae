import { useCommand, useHost, usePageQuery } from '@haazir/shell/sdk';
import { ARCHIVE_CLASSES, OverrideField, RESTORE_CLASSES } from '@haazir/shell/staff';
import { Banner, FormDialog, Muted, plural, TextField, useForm, useFormValue } from '@haazir/shell/ui';
import { graphql } from '../../../generated';

const COUNT = graphql(`
  query ClassesToArchive($filter: ClassFilter) {
    classes(filter: $filter, first: 1) {
      totalCount
    }
  }
`);

interface Props {
  /** The list as it is shown. Archived classes are restored, and others archived. */
  view: { search: string; archived: boolean; idle: boolean; department: string };
  onChange: () => void;
  onClose: () => void;
}

export function ArchiveDialog({ view, onChange, onClose }: Props) {
  const { notify } = useHost();
  const verb = view.archived ? 'Restore' : 'Archive';
  const send = useCommand(view.archived ? RESTORE_CLASSES : ARCHIVE_CLASSES);
  const form = useForm({
    defaults: { createdThrough: '', reason: '' },
    check: () => [],
    async submit({ reason, ...values }) {
      const { count } = await send({ filter: { ...view, ...values }, ...(reason && { reason }) });
      notify({ type: 'success', message: `${plural(count, 'class', 'classes')} ${verb.toLowerCase()}d.` });
      onChange();
      onClose();
    },
    fallback: 'Failed to save class',
  });
  const createdThrough = useFormValue(form, 'createdThrough');
  const count = usePageQuery(COUNT, { filter: { ...view, createdThrough } }).data?.classes.totalCount;

  return (
    <FormDialog
      form={form}
      title={`${verb} a Term`}
      submitLabel={count === undefined ? verb : `${verb} ${plural(count, 'Class', 'Classes')}`}
      onClose={onClose}
    >
      <Muted>
        {view.archived
          ? 'Restored classes can be changed again, and count in overall figures. Their term reopens, if it is closed.'
          : 'Archived classes are read-only and out of the way. Their history is kept, and you can restore them. A term whose classes are all archived is closed.'}
        {view.department && ` Only those of ${view.department} are changed.`}
        {view.search && ` Only those that match "${view.search}" are changed.`}
      </Muted>
      <TextField
        form={form}
        name="createdThrough"
        type="date"
        label="Created On or Before"
        hint="Left empty, every class in the list."
      />
      {count !== undefined && !createdThrough && !view.search.trim() && !view.idle && !view.department && (
        <Banner type="warning">
          No filter is set, so this is every {view.archived ? 'archived' : 'current'} class of your college:{' '}
          {plural(count, 'class', 'classes')}.
        </Banner>
      )}
      <OverrideField form={form} name="reason" />
    </FormDialog>
  );
}
