import { useHost } from '@haazir/shell/sdk';
import { Badge, Button, ButtonLink, Card, Code, CopyButton, Muted, Row } from '@haazir/shell/ui';
import { Pencil, Settings } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { ClassSummaryFragment } from '../../../generated/graphql';
import { EditClassDialog } from './edit-class-dialog';

graphql(`
  fragment ClassSummary on Class {
    id
    name
    subjectName
    subjectCode
    collegeName
    autoApprove
    joinCode
    joiningOpen
    archivedAt
    professor {
      id
      name
    }
  }
`);

export function ClassSummary({ taught }: { taught: ClassSummaryFragment }) {
  const leads = useHost().user.id === taught.professor.id;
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
          {!taught.joiningOpen && <Badge tone="caution">Joining closed</Badge>}
          {taught.archivedAt && <Badge tone="caution">Archived</Badge>}
          {!leads && <Badge>With {taught.professor.name}</Badge>}
          {leads && !taught.archivedAt && (
            <Button variant="quiet" icon={Pencil} onClick={() => setEditing(true)}>
              Edit Class
            </Button>
          )}
          <ButtonLink variant="quiet" icon={Settings} to="settings">
            Students &amp; Settings
          </ButtonLink>
        </Row>
      </Row>
      {editing && <EditClassDialog taught={taught} onClose={() => setEditing(false)} />}
    </Card>
  );
}
