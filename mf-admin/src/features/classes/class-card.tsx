import { useCan } from '@haazir/shell/sdk';
import { Badge, Button, ButtonLink, Code, formatDate, Row, Titled } from '@haazir/shell/ui';
import { ChevronDown, ChevronUp, Pencil, Settings, Table2, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { CollegeClassFragment } from '../../../generated/graphql';
import styles from './class-card.module.css';
import { ClassRoster } from './class-roster';
import { DeleteClassDialog } from './delete-class-dialog';
import { EditClassDialog } from './edit-class-dialog';

graphql(`
  fragment CollegeClass on Class {
    id
    name
    subjectCode
    autoApprove
    joinCode
    createdAt
    archivedAt
    term {
      id
      name
      closedAt
    }
    professor {
      id
      name
      email
    }
  }
`);

interface Props {
  held: CollegeClassFragment;
  expanded: boolean;
  onToggle: () => void;
  onChange: () => void;
}

export function ClassCard({ held, expanded, onToggle, onChange }: Props) {
  const can = useCan();
  const [dialog, setDialog] = useState<'edit' | 'delete'>();
  const close = () => setDialog(undefined);
  const title = (
    <Row>
      <span>{held.name}</span>
      <Badge tone="accent">{held.subjectCode}</Badge>
      {held.autoApprove && <Badge>Auto Approve</Badge>}
    </Row>
  );
  return (
    <li>
      <Titled title={title}>
        {held.professor.name} · Join code <Code>{held.joinCode}</Code> · Created {formatDate(held.createdAt)}
        {held.term && ` · ${held.term.name}`}
      </Titled>
      <Row>
        <Button icon={expanded ? ChevronUp : ChevronDown} aria-expanded={expanded} onClick={onToggle}>
          {expanded ? 'Hide Students' : 'View Students'}
        </Button>
        <ButtonLink
          variant="quiet"
          icon={Table2}
          aria-label={`Register of ${held.name}`}
          to={`${held.id}/register`}
        >
          Register
        </ButtonLink>
        <ButtonLink
          variant="quiet"
          icon={Settings}
          aria-label={`Settings of ${held.name}`}
          to={`${held.id}/settings`}
        >
          Settings
        </ButtonLink>
        {can('allotClasses') && !held.archivedAt && (
          <Button
            variant="quiet"
            icon={Pencil}
            aria-label={`Edit ${held.name}`}
            onClick={() => setDialog('edit')}
          >
            Edit
          </Button>
        )}
        {can('deleteRecords') && !held.term?.closedAt && (
          <Button
            variant="quietDanger"
            icon={Trash2}
            aria-label={`Delete ${held.name}`}
            onClick={() => setDialog('delete')}
          >
            Delete
          </Button>
        )}
      </Row>
      {expanded && (
        <div className={styles.roster}>
          <ClassRoster id={held.id} joinCode={held.joinCode} />
        </div>
      )}
      {dialog === 'edit' && <EditClassDialog held={held} onClose={close} />}
      {dialog === 'delete' && <DeleteClassDialog held={held} onDeleted={onChange} onClose={close} />}
    </li>
  );
}
