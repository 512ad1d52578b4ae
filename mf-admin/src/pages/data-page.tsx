import { retentionInput } from '@haazir/schema';
import { useCommand, useHost, usePageQuery } from '@haazir/shell/sdk';
import {
  Button,
  Card,
  Check,
  checkWith,
  Columns,
  ConfirmDialog,
  Form,
  formatDate,
  Loaded,
  Muted,
  Pager,
  plural,
  Row,
  RowList,
  Stack,
  SubmitButton,
  TextField,
  Titled,
  useForm,
  useQuickAction,
  useSelection,
  useUrlPager,
} from '@haazir/shell/ui';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../generated';
import { CollegeSection } from './college-section';

const LEAVERS = graphql(`
  query DataPage($first: Int!, $after: String) {
    erasableLeavers(first: $first, after: $after) {
      retentionMonths
      totalCount
      nodes {
        id
        name
        rollNumber
        leftAt
      }
    }
  }
`);

const SET_RETENTION = graphql(`
  mutation SetRetention($months: Int) {
    result: retentionSet(months: $months) {
      __typename
    }
  }
`);

const ERASE = graphql(`
  mutation EraseLeavers($ids: [ID!]!) {
    result: leaversErase(ids: $ids) {
      erasedCount
    }
  }
`);

function RetentionForm({ months, onChange }: { months: number | null; onChange: () => void }) {
  const [save, { notify }] = [useCommand(SET_RETENTION), useHost()];
  const form = useForm({
    defaults: { months: String(months ?? '') },
    check: checkWith(retentionInput),
    submit: (values) =>
      save(retentionInput.parse(values))
        .then(onChange)
        .then(() => notify({ type: 'success', message: 'Saved.' })),
    fallback: 'Failed to save the rule. Please try again.',
  });
  return (
    <Card title="Keeping Leavers">
      <Form form={form}>
        <TextField
          form={form}
          name="months"
          label="Months to keep a student who has left"
          inputMode="numeric"
          hint="After that you can erase them here. Nobody is erased unless you do. Empty for ever."
        />
        <Row>
          <SubmitButton form={form} variant="secondary">
            Save
          </SubmitButton>
        </Row>
      </Form>
    </Card>
  );
}

export function DataPage() {
  const paging = useUrlPager(100);
  const query = usePageQuery(LEAVERS, { first: paging.first, after: paging.after }, { fresh: true });
  const [erase, { download, notify }] = [useCommand(ERASE), useHost()];
  const exporting = useQuickAction(
    () => download('/admin/export.zip'),
    'Failed to export the data. Please try again.',
  );
  const chosen = useSelection(query.data?.erasableLeavers.nodes.map(({ id }) => id) ?? []);
  const [asking, setAsking] = useState(false);
  return (
    <CollegeSection title="Your Data" subtitle="Take all of it with you, and let go of those who have left.">
      <Loaded query={query} failure="Failed to load college details. Please try again.">
        {({ erasableLeavers: leavers }) => (
          <>
            <Columns>
              <Card title="Export">
                <Stack>
                  <Muted>
                    People, classes, every mark, leave, certificates and the audit trail, as CSV files in one
                    zip. It holds no passwords.
                  </Muted>
                  <Row>
                    <Button
                      variant="primary"
                      icon={Download}
                      busy={exporting.busy}
                      onClick={() => exporting.run()}
                    >
                      Export Everything
                    </Button>
                  </Row>
                </Stack>
              </Card>
              <RetentionForm months={leavers.retentionMonths} onChange={query.reload} />
            </Columns>
            {leavers.retentionMonths !== null && (
              <Card
                title={`Can Be Erased (${leavers.totalCount})`}
                actions={
                  leavers.totalCount > 0 && (
                    <Row>
                      <Check checked={chosen.all} onChange={chosen.toggleAll}>
                        Select this page
                      </Check>
                      <Button disabled={chosen.ids.length === 0} onClick={() => setAsking(true)}>
                        Erase
                      </Button>
                    </Row>
                  )
                }
                flush
              >
                <RowList>
                  {leavers.nodes.map(({ id, name, rollNumber, leftAt }) => (
                    <li key={id}>
                      <Check checked={chosen.has(id)} onChange={() => chosen.toggle(id)}>
                        <Titled title={name}>
                          {[rollNumber, leftAt && `left ${formatDate(leftAt)}`].filter(Boolean).join(' · ')}
                        </Titled>
                      </Check>
                    </li>
                  ))}
                  {leavers.totalCount === 0 && <li>Nobody left that long ago.</li>}
                </RowList>
              </Card>
            )}
            <Pager paging={paging} list={leavers} />
          </>
        )}
      </Loaded>
      {asking && (
        <ConfirmDialog
          title="Erase Leavers"
          question={`Erase ${plural(chosen.ids.length, 'student')}? This cannot be undone.`}
          consequence="Their name, address, guardians, notes and certificates go. Their marks stay under no name, so class totals do not change. Published lists and backups still name them."
          confirmLabel="Erase"
          fallback="Failed to erase them. Please try again."
          onConfirm={() =>
            erase({ ids: chosen.ids })
              .then(({ erasedCount }) =>
                notify({ type: 'success', message: `${plural(erasedCount, 'student')} erased.` }),
              )
              .then(query.reload)
          }
          onClose={() => setAsking(false)}
        />
      )}
    </CollegeSection>
  );
}
