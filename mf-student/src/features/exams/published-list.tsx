import { formatDay, objectionInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import {
  Button,
  Card,
  checkWith,
  EligibilityBadge,
  FormDialog,
  Muted,
  Option,
  RequestBadge,
  RowList,
  SubjectLines,
  TextAreaField,
  useForm,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { OwnObjectionFragment, OwnPublicationFragment } from '../../../generated/graphql';

graphql(`
  fragment OwnPublication on Publication {
    id
    number
    kind
    termId
    termName
    through
    objectionsUntil
    isOpenToObjections
    replacedByNumber
    myLine {
      eligibility
      differences
      remarks
      subjects {
        ...SubjectLine
      }
    }
  }
`);

graphql(`
  fragment OwnObjection on Objection {
    id
    publicationNumber
    subjectCode
    details
    state
    answer
  }
`);

const OBJECT = graphql(`
  mutation Object($publicationId: ID!, $input: ObjectionInput!) {
    result: objectionCreate(publicationId: $publicationId, input: $input) {
      __typename
    }
  }
`);

interface DialogProps {
  publicationId: string;
  subjectCode: string;
  onSent: () => void;
  onClose: () => void;
}

function ObjectionDialog({ publicationId, subjectCode, onSent, onClose }: DialogProps) {
  const send = useCommand(OBJECT);
  const form = useForm({
    defaults: { subjectCode, details: '' },
    check: checkWith(objectionInput),
    submit: (input) => send({ publicationId, input }).then(onSent).then(onClose),
    fallback: 'Failed to send the objection. Please try again.',
  });
  return (
    <FormDialog form={form} title={`Object: ${subjectCode}`} submitLabel="Send Objection" onClose={onClose}>
      <TextAreaField
        form={form}
        name="details"
        label="Reason"
        hint="Name the days that are wrong. It goes to your professor or your head of department."
      />
    </FormDialog>
  );
}

export function PublishedList({
  list,
  objections,
  onChange,
}: {
  list: OwnPublicationFragment;
  objections: OwnObjectionFragment[];
  onChange: () => void;
}) {
  const {
    id,
    number,
    kind,
    termName,
    through,
    objectionsUntil,
    isOpenToObjections,
    replacedByNumber,
    myLine,
  } = list;
  const [subjectCode, setSubjectCode] = useState<string>();
  const own = objections.filter(({ publicationNumber }) => publicationNumber === number);
  const about = [
    `${termName}, through ${formatDay(through)}.`,
    myLine?.remarks,
    myLine?.differences && `Since the last list: ${myLine.differences}.`,
    replacedByNumber
      ? `List No. ${replacedByNumber} has replaced it.`
      : objectionsUntil &&
        `${isOpenToObjections ? 'You can object until' : 'Objections closed on'} ${formatDay(objectionsUntil)}.`,
  ];
  return (
    <Card
      title={`${kind === 'final' ? 'Final' : 'Monthly'} list No. ${number}`}
      actions={myLine && <EligibilityBadge eligibility={myLine.eligibility} />}
      flush
    >
      <RowList>
        <li>
          <Muted>{about.filter(Boolean).join(' ')}</Muted>
        </li>
        <SubjectLines
          lines={myLine?.subjects ?? []}
          action={({ code }) =>
            isOpenToObjections &&
            !own.some((each) => each.subjectCode === code) && (
              <Button aria-label={`Object to ${code}`} onClick={() => setSubjectCode(code)}>
                Object
              </Button>
            )
          }
        />
        {own.map((each) => (
          <Option
            key={each.id}
            title={`Your objection: ${each.subjectCode}`}
            about={[each.details, each.answer].filter(Boolean).join(' Answer: ')}
          >
            <RequestBadge state={each.state} isObjection />
          </Option>
        ))}
      </RowList>
      {subjectCode && (
        <ObjectionDialog
          publicationId={id}
          subjectCode={subjectCode}
          onSent={onChange}
          onClose={() => setSubjectCode(undefined)}
        />
      )}
    </Card>
  );
}
