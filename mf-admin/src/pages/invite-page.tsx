import { adminPath, useCommand, useHost, usePageQuery } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  ButtonLink,
  Card,
  ConfirmDialog,
  Loaded,
  Muted,
  Page,
  plural,
  RowList,
  Titled,
  useAction,
} from '@haazir/shell/ui';
import { Download, Mail, Printer } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import { graphql } from '../../generated';
import type { SlipFragment } from '../../generated/graphql';
import { MailProblem, MailStatus } from '../features/users/mail-status';
import { Slips } from '../features/users/slips';
import { isUnfiltered, UserFilters, useUserFilter } from '../features/users/user-filter';

const INVITE_PAGE = graphql(`
  query InvitePage($filter: UserFilter!) {
    activationLinkCount(filter: $filter)
    placements {
      ...Placements
    }
    users(filter: $filter, first: 1) {
      totalCount
    }
    mailStatus {
      ...MailStatus
    }
  }
`);

const MAIL_LINKS = graphql(`
  mutation MailLinks($filter: UserFilter!) {
    result: activationLinksMail(filter: $filter) {
      count
    }
  }
`);

const MAKE_SLIPS = graphql(`
  mutation MakeSlips($filter: UserFilter!) {
    result: activationLinksIssue(filter: $filter) {
      links {
        ...Slip
      }
    }
  }
`);

const MOST_SLIPS = 600;
const MAIL_POLL_MS = 3000;
const LINKS_FAILED = 'Failed to make the links. Please try again.';

export function InvitePage() {
  const { download, notify } = useHost();
  const { search } = useLocation();
  const filter = { ...useUserFilter(), status: 'notActivated' as const };
  const query = usePageQuery(INVITE_PAGE, { filter });
  const [slips, setSlips] = useState<SlipFragment[]>();
  const [sendMail, makeSlips] = [useCommand(MAIL_LINKS), useCommand(MAKE_SLIPS)];

  const mail = useAction(async () => {
    notify({ type: 'success', message: `${plural((await sendMail({ filter })).count, 'mail')} queued.` });
    query.reload();
  }, LINKS_FAILED);
  const file = useAction(
    () => download(adminPath('/users/activation-links.csv'), filter).then(query.reload),
    LINKS_FAILED,
  );
  const paper = useAction(async () => {
    setSlips((await makeSlips({ filter })).links);
    query.reload();
  }, LINKS_FAILED);
  const error = mail.error ?? file.error ?? paper.error;
  const held = query.data?.activationLinkCount ?? 0;
  const [replacing, setReplacing] = useState<typeof mail>();
  const begin = (way: typeof mail) => (held > 0 ? setReplacing(way) : way.run());

  const { reload } = query;
  const sending = Boolean(query.data?.mailStatus?.waiting);
  useEffect(() => {
    const timer = sending ? setInterval(reload, MAIL_POLL_MS) : undefined;
    return () => clearInterval(timer);
  }, [sending, reload]);

  if (slips) {
    const actions = (
      <>
        <Button onClick={() => setSlips(undefined)}>Done</Button>
        <Button variant="primary" icon={Printer} onClick={() => print()}>
          Print
        </Button>
      </>
    );
    return (
      <Page title="Activation Slips" actions={actions}>
        <Slips slips={slips} />
      </Page>
    );
  }

  return (
    <Page
      title="Invite People"
      subtitle="Each person chooses their own password, through a link that works once, for 14 days."
      back={{ to: adminPath('/users'), label: 'All users' }}
    >
      <Loaded query={query} failure="Failed to load users. Please try again.">
        {({ placements, users: { totalCount }, mailStatus }) => (
          <>
            <MailProblem status={mailStatus} />
            <UserFilters placements={placements} />
            {totalCount > 0 && isUnfiltered({ ...filter, status: undefined }) && (
              <Banner type="info">
                No filter is set, so this reaches everyone who has no password:{' '}
                {plural(totalCount, 'person', 'people')}.
              </Banner>
            )}
            {error && <Banner type="error">{error}</Banner>}
            <Card
              title={`${plural(totalCount, 'person has', 'people have')} no password yet`}
              actions={
                <ButtonLink
                  variant="quiet"
                  to={`${adminPath()}/users?status=notActivated&${search.slice(1)}`}
                >
                  See Who
                </ButtonLink>
              }
              footer={
                <Muted>
                  {held > 0
                    ? `${plural(held, 'of them holds', 'of them hold')} a link already, which a new one replaces.`
                    : 'None of them holds a link yet.'}
                </Muted>
              }
              flush
            >
              <RowList>
                <li>
                  <Titled title="By mail">
                    {mailStatus
                      ? 'Each gets their own link.'
                      : 'This server cannot send mail yet. Whoever runs it can switch that on.'}
                  </Titled>
                  <Button
                    icon={Mail}
                    busy={mail.busy}
                    disabled={!mailStatus || totalCount === 0}
                    onClick={() => begin(mail)}
                  >
                    Send Mail
                  </Button>
                </li>
                <li>
                  <Titled title="On paper">
                    {totalCount > MOST_SLIPS
                      ? `Choose ${MOST_SLIPS} or fewer above, such as a section.`
                      : 'A slip with a QR for each, sorted by section.'}
                  </Titled>
                  <Button
                    icon={Printer}
                    busy={paper.busy}
                    disabled={totalCount === 0 || totalCount > MOST_SLIPS}
                    onClick={() => begin(paper)}
                  >
                    Make Slips
                  </Button>
                </li>
                <li>
                  <Titled title="As a file">
                    For your own mail merge. Keep it private: each link opens an account.
                  </Titled>
                  <Button
                    icon={Download}
                    busy={file.busy}
                    disabled={totalCount === 0}
                    onClick={() => begin(file)}
                  >
                    Download Links
                  </Button>
                </li>
              </RowList>
            </Card>
            {mailStatus && <MailStatus status={mailStatus} />}
            {replacing && (
              <ConfirmDialog
                title="Replace Links"
                question={`${plural(held, 'person already has', 'people already have')} a link. Replace them?`}
                consequence="The slips, mails and files that they were given stop working."
                confirmLabel="Replace Links"
                fallback={LINKS_FAILED}
                onConfirm={() => Promise.resolve(replacing.run())}
                onClose={() => setReplacing(undefined)}
              />
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
