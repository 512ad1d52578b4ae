import { graphql } from '../../../generated';
import { Refusal, useCommand } from '../../../sdk';
import { Banner, Button, Card, Muted, Row, Stack, useAction } from '../../../ui';
import { useConfig } from '../../config/config-context';

const SUBSCRIBE = graphql(`
  mutation SubscribeToPush($input: PushSubscriptionInput!) {
    result: pushSubscribe(input: $input) {
      noticeChoices {
        ...NoticeChoices
      }
    }
  }
`);

const UNSUBSCRIBE = graphql(`
  mutation UnsubscribeFromPush {
    result: pushUnsubscribe {
      noticeChoices {
        ...NoticeChoices
      }
    }
  }
`);

async function subscriptionFor(applicationServerKey: string) {
  if ((await Notification.requestPermission()) !== 'granted')
    throw new Refusal([
      {
        code: 'FORBIDDEN',
        message: "Notifications are blocked. Allow them in the browser's settings for this site.",
      },
    ]);
  await navigator.serviceWorker.register('/sw.js');
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that is there may be the last person's.
  await (await pushManager.getSubscription())?.unsubscribe();
  const { endpoint = '', keys } = (
    await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })
  ).toJSON();
  return { endpoint, p256dh: keys?.p256dh ?? '', auth: keys?.auth ?? '' };
}

export function PushCard({ pushKey, isOn }: { pushKey: string; isOn: boolean }) {
  const [subscribe, unsubscribe] = [useCommand(SUBSCRIBE), useCommand(UNSUBSCRIBE)];
  const isPossible = useConfig().serviceWorker && 'PushManager' in window && 'serviceWorker' in navigator;
  const toggle = useAction(
    async () => (isOn ? unsubscribe({}) : subscribe({ input: await subscriptionFor(pushKey) })),
    'This browser could not set up notices. Please try again, or try another browser.',
  );
  return (
    <Card title="This Phone or Computer">
      <Stack>
        {toggle.error && <Banner type="error">{toggle.error}</Banner>}
        <Muted>
          {isOn
            ? 'Notices come here, even with Haazir closed, until you log out.'
            : isPossible
              ? 'Get notices here, even with Haazir closed.'
              : 'This browser cannot get notices. On an iPhone, first add Haazir to the Home Screen, and open it from there.'}
        </Muted>
        {(isOn || isPossible) && (
          <Row>
            <Button busy={toggle.busy} onClick={() => toggle.run()}>
              {isOn ? 'Switch Off Here' : 'Switch On Here'}
            </Button>
          </Row>
        )}
      </Stack>
    </Card>
  );
}
