import { adminPath, useCan, usePageQuery } from '@haazir/shell/sdk';
import {
  Card,
  ChoiceFilter,
  DayFilter,
  DownloadButtons,
  Loaded,
  Option,
  Row,
  RowList,
  TermFilter,
} from '@haazir/shell/ui';
import { graphql } from '../../generated';
import { AllRegisters } from '../features/exams/all-registers';
import { ExamsSection } from './exams-section';
import { useShortageFilter } from './use-shortage';

const CHOICES = graphql(`
  query FilesPage($termId: ID) {
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
    placements(termId: $termId) {
      ...Placements
    }
  }
`);

export function FilesPage() {
  const can = useCan();
  const { filter, problem } = useShortageFilter();
  const query = usePageQuery(CHOICES, { termId: filter.termId });
  return (
    <ExamsSection title="Files" subtitle="The figures as they stand now, in the forms that an office needs.">
      <Loaded query={query} failure="Failed to load the terms. Please try again.">
        {({ terms, placements }) => (
          <>
            <Row align="end">
              <TermFilter terms={terms.nodes} />
              <ChoiceFilter name="department" label="Department" options={placements.departments} />
              <ChoiceFilter name="batch" label="Batch" options={placements.batches} />
              <ChoiceFilter name="section" label="Section" options={placements.sections} />
              <DayFilter name="from" label="From" />
              <DayFilter name="to" label="To" />
            </Row>
            {problem}
            <Card flush>
              <RowList>
                <Option
                  title="A sheet for each section"
                  about="Each with only its own subjects, and who is short in which."
                >
                  <DownloadButtons path={adminPath('/sections')} filter={filter} workbookOnly />
                </Option>
                <Option
                  title="A row for each student and subject"
                  about="With eligibility and internal marks, for your exam system."
                >
                  <Row>
                    <DownloadButtons path={adminPath('/eligibility')} filter={filter} />
                  </Row>
                </Option>
                <Option title="Month by month" about="The same rows, with each month's attended and total.">
                  <Row>
                    <DownloadButtons path={adminPath('/monthly')} filter={filter} />
                  </Row>
                </Option>
                {can('viewTimetable') && <AllRegisters filter={filter} />}
              </RowList>
            </Card>
          </>
        )}
      </Loaded>
    </ExamsSection>
  );
}
