import { Choice, Loaded, Page, Row, useUrlParam } from '@haazir/shell/ui';
import { Navigate } from 'react-router';
import { NextTermForm } from '../features/terms/next-term-form';
import { TERMS_FAILED, useTerms } from './use-terms';

export function NextTermPage() {
  const query = useTerms();
  const [previousId, setPreviousId] = useUrlParam('after-term');
  const terms = query.nodes;
  const previous =
    terms.find(({ id }) => id === previousId) ?? terms.find(({ classCount }) => classCount > 0) ?? terms[0];
  return (
    <Page
      title="Start the Next Term"
      subtitle="You see a preview first. Running it again with the same name adds only what is missing."
      back={{ to: '/admin/terms', label: 'All terms' }}
    >
      <Loaded query={query} failure={TERMS_FAILED}>
        {() =>
          previous ? (
            <>
              <Row>
                <Choice
                  label="The term that it follows"
                  value={previous.id}
                  options={terms.map(({ id, name }) => [id, name])}
                  onChange={setPreviousId}
                />
              </Row>
              <NextTermForm key={previous.id} previous={previous} />
            </>
          ) : (
            <Navigate to="/admin/terms" replace />
          )
        }
      </Loaded>
    </Page>
  );
}
