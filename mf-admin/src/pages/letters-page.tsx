import { STANDING_LABELS } from '@haazir/schema';
import { adminPath, useCommand, usePageQuery } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  EmptyState,
  Loaded,
  Page,
  plural,
  PrintSheet,
  Prose,
  useQuickAction,
} from '@haazir/shell/ui';
import { Printer, SearchX } from 'lucide-react';
import { useSearchParams } from 'react-router';
import { graphql } from '../../generated';
import { useShortageFilter } from './use-shortage';

const LETTERS = graphql(`
  query LettersPage($filter: ShortageFilter) {
    stationery {
      ...Stationery
    }
    shortageLetters(filter: $filter) {
      totalCount
      letters {
        text
        subjects {
          code
          name
          figures {
            attendedSessions
            totalSessions
            percentage
            requiredPercentage
            standing
          }
        }
      }
    }
  }
`);

const RECORD = graphql(`
  mutation RecordLetters($filter: ShortageFilter) {
    result: shortageLettersRecord(filter: $filter) {
      recordedCount
    }
  }
`);

export function LettersPage() {
  const [params] = useSearchParams();
  const { filter } = useShortageFilter();
  const query = usePageQuery(LETTERS, { filter }, { fresh: true });
  const record = useCommand(RECORD);
  const printing = useQuickAction(
    () => record({ filter }).then(() => print()),
    'Failed to note the letters. Please try again.',
  );
  const count = query.data?.shortageLetters.letters.length ?? 0;
  return (
    <Page
      title="Shortage Letters"
      subtitle="One for each student of the list who is short. Printing notes it on their page, where they can read it."
      back={{ to: adminPath(`/attendance?${params.toString()}`), label: 'Shortage list' }}
      actions={
        count > 0 && (
          <Button variant="primary" icon={Printer} busy={printing.busy} onClick={() => printing.run()}>
            Print {plural(count, 'Letter')}
          </Button>
        )
      }
    >
      <Loaded query={query} failure="Failed to load attendance data. Please try again.">
        {({ stationery, shortageLetters: { letters, totalCount } }) => (
          <>
            {totalCount === 0 && <EmptyState icon={SearchX} title="Nobody in this list is short" />}
            {totalCount > count && (
              <Banner type="warning">
                These are the first {count} of {totalCount}. Choose a department or a section in the list, and
                print each in turn.
              </Banner>
            )}
            {letters.map(({ text, subjects }, index) => (
              <PrintSheet
                key={index}
                stationery={stationery}
                title="Shortage of attendance"
                about={[]}
                signatories={['Class Adviser', 'Head of Department']}
                form="letter"
              >
                <Prose>{text}</Prose>
                <table>
                  <thead>
                    <tr>
                      {['Code', 'Subject', 'Attended', 'Percentage', 'Required', 'Standing'].map(
                        (heading) => (
                          <th key={heading}>{heading}</th>
                        ),
                      )}
                    </tr>
                  </thead>
                  <tbody>
                    {subjects.map(
                      (
                        {
                          code,
                          name,
                          figures: {
                            attendedSessions,
                            totalSessions,
                            percentage,
                            requiredPercentage,
                            standing,
                          },
                        },
                        row,
                      ) => (
                        <tr key={row}>
                          <td>{code}</td>
                          <td>{name}</td>
                          <td>
                            {attendedSessions} of {totalSessions}
                          </td>
                          <td>{percentage}%</td>
                          <td>{requiredPercentage}%</td>
                          <td>
                            {standing === 'meets' ? (
                              STANDING_LABELS.meets
                            ) : (
                              <b>{STANDING_LABELS[standing]}</b>
                            )}
                          </td>
                        </tr>
                      ),
                    )}
                  </tbody>
                </table>
                {subjects.some(({ figures }) => figures.standing === 'condonable') && (
                  <p>Condonable: short, by a margin that the college may excuse on application.</p>
                )}
              </PrintSheet>
            ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}
