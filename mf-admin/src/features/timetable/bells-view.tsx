import { formatBells } from '@haazir/schema';
import { useCommand, usePageQuery } from '@haazir/shell/sdk';
import {
  Button,
  Card,
  CardGrid,
  ConfirmDialog,
  EmptyState,
  Loaded,
  Muted,
  Row,
  RowList,
  Titled,
} from '@haazir/shell/ui';
import { Bell, Plus } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { BellsFragment } from '../../../generated/graphql';
import { BellsDialog } from './bells-dialog';

const BELLS = graphql(`
  query BellsPage {
    bells {
      ...Bells
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteBells($id: ID!) {
    result: bellsDelete(id: $id) {
      __typename
    }
  }
`);

export function BellsView({ today }: { today: string }) {
  const query = usePageQuery(BELLS, {});
  const remove = useCommand(DELETE);
  const [editing, setEditing] = useState<{ bells?: BellsFragment }>();
  const [deleting, setDeleting] = useState<BellsFragment>();
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
      New Bells
    </Button>
  );
  return (
    <>
      <Loaded query={query} failure="Failed to load the bells. Please try again.">
        {({ bells: all }) =>
          all.length === 0 ? (
            <Card>
              <EmptyState icon={Bell} title="No bells yet" action={add}>
                Enter the day's periods and breaks, or import a timetable that shows them.
              </EmptyState>
            </Card>
          ) : (
            <>
              <Row justify="end">{add}</Row>
              <CardGrid>
                {all.map((bells) => (
                  <Card
                    key={bells.id}
                    title={bells.name}
                    flush
                    actions={
                      <Row>
                        <Button onClick={() => setEditing({ bells })}>Edit</Button>
                        <Button variant="quiet" onClick={() => setDeleting(bells)}>
                          Delete
                        </Button>
                      </Row>
                    }
                  >
                    <RowList>
                      {bells.periods.map((period) => (
                        <li key={period.name}>
                          <Titled title={period.name} />
                          <Muted>
                            {formatBells(period)} ·{' '}
                            {period.isBreak ? 'Break' : period.afternoon ? 'Afternoon' : 'Forenoon'}
                          </Muted>
                        </li>
                      ))}
                    </RowList>
                  </Card>
                ))}
              </CardGrid>
            </>
          )
        }
      </Loaded>
      {editing && (
        <BellsDialog
          bells={editing.bells}
          today={today}
          onSaved={query.reload}
          onClose={() => setEditing(undefined)}
        />
      )}
      {deleting && (
        <ConfirmDialog
          title="Delete Bells"
          question={`Delete ${deleting.name}? Their slots keep their times.`}
          confirmLabel="Delete"
          fallback="Failed to delete the bells. Please try again."
          onConfirm={() => remove({ id: deleting.id }).then(query.reload)}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </>
  );
}
