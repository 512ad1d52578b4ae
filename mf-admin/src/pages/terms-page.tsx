import { Button, ButtonLink, Card, EmptyState, Loaded, Option, Page, Row, RowList } from '@haazir/shell/ui';
import { ArrowRight, CalendarRange, Plus } from 'lucide-react';
import { useState } from 'react';
import { TermDialog } from '../features/terms/term-dialog';
import { describeTerm, TermBadges } from '../features/terms/term-summary';
import { TERMS_FAILED, useTerms } from './use-terms';

export function TermsPage() {
  const query = useTerms();
  const [adding, setAdding] = useState(false);
  const any = query.nodes.length > 0;
  const actions = (
    <>
      <Button
        variant={query.data && !any ? 'primary' : 'secondary'}
        icon={Plus}
        onClick={() => setAdding(true)}
      >
        New Term
      </Button>
      {any && (
        <ButtonLink variant="primary" icon={ArrowRight} to="next">
          Start the Next Term
        </ButtonLink>
      )}
    </>
  );
  return (
    <Page
      title="Terms"
      subtitle="Each has its own classes, rules and lock. Several can be open at once."
      actions={actions}
    >
      <Loaded query={query} failure={TERMS_FAILED}>
        {() => (
          <Card flush>
            {!any && (
              <EmptyState icon={CalendarRange} title="No terms yet">
                Make one now, or your first class makes one for you.
              </EmptyState>
            )}
            <RowList>
              {query.nodes.map((term) => (
                <Option
                  key={term.id}
                  title={
                    <Row>
                      <span>{term.name}</span>
                      <TermBadges term={term} />
                    </Row>
                  }
                  about={describeTerm(term)}
                >
                  <Row>
                    <ButtonLink
                      variant="quiet"
                      aria-label={`Shortage list of ${term.name}`}
                      to={`/admin/attendance?term=${term.id}`}
                    >
                      Shortage List
                    </ButtonLink>
                    <ButtonLink aria-label={`Manage ${term.name}`} to={term.id}>
                      Manage
                    </ButtonLink>
                  </Row>
                </Option>
              ))}
            </RowList>
          </Card>
        )}
      </Loaded>
      {adding && <TermDialog onCreated={query.reload} onClose={() => setAdding(false)} />}
    </Page>
  );
}
