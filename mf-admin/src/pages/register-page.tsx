import { adminPath, useCan, usePageQuery } from '@haazir/shell/sdk';
import { Button, ButtonLink, DayFilter, Page, Row, useDateRange } from '@haazir/shell/ui';
import { Register } from '@haazir/shell/staff';
import { Plus, Upload } from 'lucide-react';
import { useState } from 'react';
import { useParams } from 'react-router';
import { graphql } from '../../generated';
import { AddSessionDialog } from '../features/classes/add-session-dialog';

const CLASS_NAME = graphql(`
  query RegisterPage($id: ID!) {
    class(id: $id) {
      id
      name
      subjectCode
      archivedAt
      term {
        id
        name
      }
    }
  }
`);

export function RegisterPage() {
  const can = useCan();
  const { id = '' } = useParams();
  const taught = usePageQuery(CLASS_NAME, { id }).data?.class;
  const { range, problem } = useDateRange();
  const [adding, setAdding] = useState(false);
  const [additions, setAdditions] = useState(0);
  const actions = can('placeStudents') && taught && !taught.archivedAt && (
    <>
      <ButtonLink icon={Upload} to={`${adminPath()}/classes/${id}/import`}>
        Import Figures
      </ButtonLink>
      {can('overrideLock') && (
        <Button icon={Plus} onClick={() => setAdding(true)}>
          Add Session
        </Button>
      )}
    </>
  );

  return (
    <Page
      title="Register"
      subtitle={taught && [taught.name, taught.subjectCode, taught.term?.name].filter(Boolean).join(' · ')}
      back={{ to: adminPath('/classes'), label: 'All classes' }}
      actions={actions}
    >
      <Row>
        <DayFilter name="from" label="From" />
        <DayFilter name="to" label="To" />
      </Row>
      {problem}
      <Register key={additions} classId={id} range={range} />
      {adding && (
        <AddSessionDialog
          classId={id}
          onSaved={() => setAdditions(additions + 1)}
          onClose={() => setAdding(false)}
        />
      )}
    </Page>
  );
}
