import {
  addDays,
  dayBefore,
  departmentKey,
  formatDay,
  listDayProblems,
  OBJECTION_DAYS,
  publicationInput,
  replacesList,
} from '@haazir/schema';
import { adminPath, useCommand, usePageQuery } from '@haazir/shell/sdk';
import {
  Banner,
  Card,
  checkWith,
  ConfirmDialog,
  Form,
  Loaded,
  Page,
  Row,
  SelectField,
  SubmitButton,
  TextField,
  Titled,
  useForm,
  useFormValue,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { graphql } from '../../generated';
import type { PublicationInput, PublishPageQuery } from '../../generated/graphql';

const CHOICES = graphql(`
  query PublishPage {
    today
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
    placements {
      departments
    }
  }
`);

const CHECK = graphql(`
  query ListCheck($list: PublicationInput!, $termId: ID!) {
    publications(termId: $termId, first: 100) {
      nodes {
        id
        number
        kind
        through
        department
      }
    }
    listCheck(input: $list) {
      kind
      text
      examples
    }
  }
`);

const PUBLISH = graphql(`
  mutation PublishList($input: PublicationInput!) {
    result: listPublish(input: $input) {
      publication {
        id
      }
    }
  }
`);

const WHERE = {
  later: '/classes',
  untaken: '/timetable/untaken',
  empty: '/classes',
  leave: '/attendance/leave',
  corrections: '/attendance/corrections',
  objections: '/attendance/corrections',
  condonations: '/exams/condonation',
};

function Doubts({ list }: { list: PublicationInput }) {
  return (
    <Loaded
      query={usePageQuery(CHECK, { list, termId: list.termId }, { fresh: true })}
      failure="Failed to check the list. Please try again."
      loading="Checking..."
    >
      {({ listCheck, publications }) => (
        <>
          {publications.nodes
            .filter(
              ({ department }) => departmentKey(department ?? '') === departmentKey(list.department ?? ''),
            )
            .slice(0, 1)
            .map(
              (previous) =>
                replacesList(list, previous) && (
                  <p key={previous.id}>It replaces list No. {previous.number}, and shows what differs.</p>
                ),
            )}
          <Banner type={listCheck.length > 0 ? 'warning' : 'success'}>
            {listCheck.length > 0
              ? 'These could make it wrong. If you go on, the list says so.'
              : 'Nothing is waiting that could make it wrong.'}
          </Banner>
          {listCheck.map(({ kind, text, examples }) => (
            <Titled
              key={kind}
              title={<Link to={adminPath(`${WHERE[kind]}?term=${list.termId}`)}>{text}</Link>}
            >
              {examples}
            </Titled>
          ))}
        </>
      )}
    </Loaded>
  );
}

function PublishForm({ today, terms, placements }: PublishPageQuery) {
  const [publish, navigate] = [useCommand(PUBLISH), useNavigate()];
  const [asked, setAsked] = useState<PublicationInput>();
  const isClosed = (termId: string) => terms.nodes.some(({ id, closedAt }) => id === termId && closedAt);
  const latestIn = (termId: string) => (isClosed(termId) ? today : dayBefore(today));
  const first = (terms.nodes.find(({ closedAt }) => !closedAt) ?? terms.nodes[0])?.id ?? '';
  const form = useForm({
    defaults: {
      termId: first,
      kind: 'monthly',
      department: '',
      through: latestIn(first),
      objectionsUntil: '',
    },
    check: (values) => [
      ...checkWith(publicationInput)(values),
      ...listDayProblems(values, today, isClosed(values.termId)),
    ],
    submit: (values) => Promise.resolve(setAsked(publicationInput.parse(values))),
    fallback: 'Failed to check the list. Please try again.',
  });
  const latest = latestIn(useFormValue(form, 'termId'));
  async function confirm(input: PublicationInput) {
    const { publication } = await publish({ input });
    await navigate(adminPath(`/exams/lists/${publication.id}`), {
      replace: true,
      state: { type: 'success', message: 'Published.' },
    });
  }
  return (
    <Card>
      <Form form={form}>
        <SelectField form={form} name="termId" label="Term">
          {terms.nodes.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
        <SelectField form={form} name="kind" label="Kind">
          <option value="monthly">Monthly</option>
          <option value="final">Final</option>
        </SelectField>
        <SelectField form={form} name="department" label="For">
          <option value="">The whole college</option>
          {placements.departments.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </SelectField>
        <TextField
          form={form}
          name="through"
          label="Count through"
          type="date"
          max={latest}
          hint="To correct a list, give its day again."
        />
        <TextField
          form={form}
          name="objectionsUntil"
          label="Students may object until"
          type="date"
          min={today}
          hint={`Left empty: ${formatDay(addDays(today, OBJECTION_DAYS))} for a monthly list, and not at all for a final one.`}
        />
        <Row>
          <SubmitButton form={form}>Check the List</SubmitButton>
        </Row>
      </Form>
      {asked && (
        <ConfirmDialog
          title="Publish This List"
          question={`It cannot be taken back. Its students are told, and the term is locked through ${formatDay(asked.through)}${asked.department ? ', for every department' : ''}.`}
          confirmLabel="Publish"
          harmless
          fallback="Failed to publish the list."
          onConfirm={() => confirm(asked)}
          onClose={() => setAsked(undefined)}
        >
          <Doubts list={asked} />
        </ConfirmDialog>
      )}
    </Card>
  );
}

export function PublishPage() {
  return (
    <Page title="Publish a List" back={{ to: adminPath('/exams'), label: 'Published lists' }} narrow>
      <Loaded
        query={usePageQuery(CHOICES, {}, { fresh: true })}
        failure="Failed to load the terms. Please try again."
      >
        {(choices) => <PublishForm {...choices} />}
      </Loaded>
    </Page>
  );
}
