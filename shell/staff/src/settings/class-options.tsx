import { placementLabel } from '@haazir/schema';
import { useState } from 'react';
import { useCan, useCommand, useHost } from '../../../sdk';
import { Button, Card, ConfirmDialog, Option, plural, RowList, useQuickAction } from '../../../ui';
import { graphql } from '../../generated';
import type { ClassOptionsFragment } from '../../generated/graphql';
import { LabelDialog } from './label-dialog';
import { LateOption } from './late-option';
import { PracticalOption } from './practical-option';

graphql(`
  fragment ClassOptions on Class {
    id
    name
    department
    batch
    section
    group
    joinCode
    joiningOpen
    lateAfterMinutes
    practical
    countingRules {
      practicalsApart
    }
    archivedAt
    term {
      id
      name
      closedAt
    }
  }
`);

const RENEW_CODE = graphql(`
  mutation RenewJoinCode($id: ID!) {
    result: classRenewJoinCode(id: $id) {
      class {
        ...ClassOptions
      }
    }
  }
`);

const SET_JOINING = graphql(`
  mutation SetJoiningOpen($id: ID!, $open: Boolean!) {
    result: classSetJoiningOpen(id: $id, open: $open) {
      class {
        ...ClassOptions
      }
    }
  }
`);

const SPLIT = graphql(`
  mutation SplitClass($id: ID!) {
    result: classSplit(id: $id) {
      classes {
        id
        group
      }
      ungroupedCount
    }
  }
`);

const ARCHIVE = graphql(`
  mutation ArchiveClass($id: ID!) {
    result: classesArchive(filter: { ids: [$id] }) {
      classes {
        ...ClassOptions
      }
    }
  }
`);

const RESTORE = graphql(`
  mutation RestoreClass($id: ID!) {
    result: classesRestore(filter: { ids: [$id] }) {
      classes {
        ...ClassOptions
        subjectCode
      }
    }
  }
`);

const FAILED = 'Failed to update class. Please try again.';

export function ClassOptions({ taught }: { taught: ClassOptionsFragment }) {
  const can = useCan();
  const { id, name, joinCode, joiningOpen } = taught;
  const { notify } = useHost();
  const [dialog, setDialog] = useState<'label' | 'code' | 'split' | 'archive'>();
  const asking = { harmless: true, fallback: FAILED, onClose: () => setDialog(undefined) };
  const renew = useCommand(RENEW_CODE);
  const setJoining = useCommand(SET_JOINING);
  const sendSplit = useCommand(SPLIT);
  const archive = useCommand(ARCHIVE);
  const sendRestore = useCommand(RESTORE);
  const toggleJoining = useQuickAction(() => setJoining({ id, open: !joiningOpen }), FAILED);
  const restore = useQuickAction(() => sendRestore({ id }), FAILED);

  async function split() {
    const { classes, ungroupedCount } = await sendSplit({ id });
    const left =
      ungroupedCount > 0 ? ` ${plural(ungroupedCount, 'student has', 'students have')} no lab group.` : '';
    notify({
      type: 'success',
      message: `Each group now has a class: ${classes.map(({ group }) => group).join(', ')}.${left}`,
    });
  }

  if (taught.archivedAt) {
    return (
      <Card flush>
        <RowList>
          <Option
            title="Archived"
            about={
              taught.term?.closedAt
                ? `Its term, ${taught.term.name}, is closed, and would have to reopen.`
                : 'Read-only and out of the way, with its history kept.'
            }
          >
            <Button busy={restore.busy} onClick={() => restore.run()}>
              Restore
            </Button>
          </Option>
        </RowList>
      </Card>
    );
  }

  return (
    <Card flush>
      <RowList>
        <Option
          title="Label"
          about={placementLabel(taught) || 'None. A section or group tells classes of one subject apart.'}
        >
          <Button onClick={() => setDialog('label')}>Edit Label</Button>
        </Option>
        <Option title={`Join code ${joinCode}`} about="Make a new one if it has reached the wrong people.">
          <Button onClick={() => setDialog('code')}>New Code</Button>
        </Option>
        <Option
          title={joiningOpen ? 'Joining is open' : 'Joining is closed'}
          about="When closed, neither the code nor the QR lets anyone new in."
        >
          <Button busy={toggleJoining.busy} onClick={() => toggleJoining.run()}>
            {joiningOpen ? 'Close Joining' : 'Open Joining'}
          </Button>
        </Option>
        <LateOption taught={taught} />
        {can('allotClasses') && taught.countingRules.practicalsApart && <PracticalOption taught={taught} />}
        {!taught.group && (
          <Option
            title="Lab groups"
            about="One class for each, so that no group is absent from another's lab."
          >
            <Button onClick={() => setDialog('split')}>Split into groups</Button>
          </Option>
        )}
        <Option
          title="End of term"
          about="Read-only and out of the way, with its history kept. It can be undone."
        >
          <Button onClick={() => setDialog('archive')}>Archive</Button>
        </Option>
      </RowList>
      {dialog === 'label' && <LabelDialog taught={taught} onClose={asking.onClose} />}
      {dialog === 'code' && (
        <ConfirmDialog
          {...asking}
          title="New Join Code"
          question={`${joinCode} will stop working. Students who have joined stay.`}
          confirmLabel="Make New Code"
          onConfirm={() => renew({ id })}
        />
      )}
      {dialog === 'split' && (
        <ConfirmDialog
          {...asking}
          title="Split into Groups"
          question={`Make one class for each lab group in ${name}? This class stays, for what the groups attend together.`}
          confirmLabel="Split"
          onConfirm={split}
        />
      )}
      {dialog === 'archive' && (
        <ConfirmDialog
          {...asking}
          title="Archive Class"
          question={`Archive ${name}? Its open sessions end, and nothing in it can change until it is restored.`}
          confirmLabel="Archive"
          onConfirm={() => archive({ id })}
        />
      )}
    </Card>
  );
}
