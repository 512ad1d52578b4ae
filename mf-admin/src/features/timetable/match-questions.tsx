import type { TimetableMatch } from '@haazir/schema';
import { failureMessage, useCommand, useHost, useWholeList } from '@haazir/shell/sdk';
import { Choice, LoadFailure, Muted, Stack } from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import styles from './match-questions.module.css';

const CLASSES = graphql(`
  query MatchClasses($termId: ID!, $after: String) {
    classes(filter: { termId: $termId, archived: false }, first: 500, after: $after) {
      nodes {
        id
        name
        subjectCode
        professor {
          id
          name
        }
      }
    }
  }
`);

const ANSWER = graphql(`
  mutation SetTimetableMatch($termId: ID!, $text: String!, $classIds: [ID!]) {
    result: timetableMatchSet(termId: $termId, text: $text, classIds: $classIds) {
      __typename
    }
  }
`);

const NO_CLASS = 'none';
const MOST_SHOWN = 60;

/** Each text is asked about once, and the answer is kept for the term's later imports. */
export function MatchQuestions({
  termId,
  matches,
  onAnswered,
}: {
  termId: string;
  matches: TimetableMatch[];
  onAnswered: () => void;
}) {
  const query = useWholeList(CLASSES, { termId }, (data) => data.classes);
  const send = useCommand(ANSWER);
  const { notify } = useHost();
  const [given, setGiven] = useState<Record<string, string>>({});
  function answer(text: string, value: string) {
    setGiven({ ...given, [text]: value });
    send({ termId, text, classIds: value ? value.split(',').filter((id) => id !== NO_CLASS) : null }).then(
      onAnswered,
      (error: unknown) => {
        setGiven((all) => Object.fromEntries(Object.entries(all).filter(([other]) => other !== text)));
        notify({
          type: 'error',
          message: failureMessage(error, 'Failed to save the answer. Please try again.'),
        });
      },
    );
  }
  const names = new Map(
    query.nodes.map(({ id, name, subjectCode, professor }) => [
      id,
      `${subjectCode} ${name} · ${professor.name}`,
    ]),
  );
  const all = [...names.keys()].sort(
    (one, other) => names.get(one)?.localeCompare(names.get(other) ?? '') ?? 0,
  );
  const nameOf = (value: string) =>
    value
      .split(',')
      .map((id) => names.get(id))
      .join(' and ');
  const shown =
    matches.length > MOST_SHOWN ? matches.filter(({ classIds }) => !classIds).slice(0, MOST_SHOWN) : matches;

  return (
    <Stack gap="tight">
      <h3>Which class is each of these?</h3>
      <Muted>Your answers are kept for the next import. A text with no answer is skipped.</Muted>
      <LoadFailure query={query} message="Failed to load classes. Please try again." />
      <div className={styles.questions}>
        {shown.map(({ text, classIds, likelyIds }) => {
          const value = given[text] ?? (classIds ? classIds.join() || NO_CLASS : '');
          const choices = new Set([
            ...likelyIds,
            ...(likelyIds.length > 1 && likelyIds.length < 5 ? [likelyIds.join()] : []),
            ...(value.includes(',') ? [value] : []),
            ...all,
          ]);
          return (
            <Choice
              key={text}
              label={text}
              value={value}
              options={[
                ['', 'Not answered'],
                [NO_CLASS, 'Not a class'],
                ...[...choices].map((ids) => [ids, nameOf(ids)] as const),
              ]}
              onChange={(chosen) => answer(text, chosen)}
            />
          );
        })}
      </div>
    </Stack>
  );
}
