import { useEffect, useEffectEvent } from 'react';
import { forgetCopiesOfAllBut } from '../../sdk/shelf';
import type { UnsentCall } from '../../sdk/unsent';
import { useLogin } from '../auth/use-login';
import { useConfig } from '../config/config-context';
import { useNotify } from '../notifications/notifications';
import { keepSending } from './send';

/** Looks after what this browser keeps: it sends the present user's work, and forgets everyone else's copies. */
export function useSending(): void {
  const { gateway } = useConfig();
  const userId = useLogin()?.user.id;
  const notify = useNotify();
  const onSent = useEffectEvent(
    ({ sentMessage }: UnsentCall) => sentMessage && notify({ type: 'success', message: sentMessage }),
  );
  useEffect(() => {
    forgetCopiesOfAllBut(userId).catch(console.warn);
    return keepSending(gateway, (call) => onSent(call));
  }, [gateway, userId]);
}
