import { Badge, Button, Card, Code, CopyButton, Muted, Row } from '@haazir/shell/ui';
import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { ClassSummaryFragment } from '../../../generated/graphql';
import { EditClassDialog } from './edit-class-dialog';

graphql(`
  fragment ClassSummary on Class {
    id
    subjectName
    subjectCode
    collegeName
    autoApprove
    joinCode
  }
`);

export function ClassSummary({ taught }: { taught: ClassSummaryFragment }) {
  const [editing, setEditing] = useState(false);
  return (
    <Card>
      <Row justify="between">
        <div>
          <Muted>Join Code</Muted>
          <Row>
            <Code large>{taught.joinCode}</Code>
            <CopyButton text={taught.joinCode} label="Copy Code" />
          </Row>
        </div>
        <Row>
          <Badge>{taught.autoApprove ? 'Auto Approve' : 'Manual Approve'}</Badge>
          <Button variant="quiet" icon={Pencil} onClick={() => setEditing(true)}>
            Edit Class
          </Button>
        </Row>
      </Row>
      {editing && <EditClassDialog taught={taught} onClose={() => setEditing(false)} />}
    </Card>
  );
}
