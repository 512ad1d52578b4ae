import { LogOut } from 'lucide-react';
import { useState } from 'react';
import { unsentCalls } from '../../sdk/unsent';
import { useShelf } from '../../sdk/use-shelf';
import { Button, Dialog, DialogActions } from '../../ui';
import { useLogOut } from '../auth/use-login';
import { countOf } from '../unsent/unsent-bar';

/** It asks first while something of the user's has not been sent. */
export function LogOutButton({ userId }: { userId: string }) {
  const logOut = useLogOut();
  const unsent = useShelf(unsentCalls, userId) ?? [];
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <Button variant="quiet" icon={LogOut} onClick={unsent.length > 0 ? () => setAsking(true) : logOut}>
        Logout
      </Button>
      {asking && (
        <Dialog title={unsent.length > 0 ? 'Not Sent Yet' : 'All Sent'} role="alertdialog" onClose={close}>
          <p>
            {unsent.length > 0
              ? `You have ${countOf(unsent)} not sent yet. If you log out, nothing is sent until you log in again on this device.`
              : 'Everything has now been sent.'}
          </p>
          <DialogActions>
            <Button onClick={logOut}>{unsent.length > 0 ? 'Logout Anyway' : 'Logout'}</Button>
            <Button variant="primary" onClick={close}>
              Stay Logged In
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
