import { Link } from 'react-router';
import { Muted, Page } from '../../ui';
import { useLogin } from '../auth/use-login';
import { SecondFactors } from './account/second-factors';

/** Stands in front of the office, in a college that requires a second factor. */
export function FirstFactorPage() {
  const user = useLogin()?.user;
  if (!user) return null;
  return (
    <Page
      title="Protect Your Account"
      subtitle={`${user.collegeName} requires a second factor of those who run its attendance. Add one, save the recovery codes, and carry on.`}
      narrow
    >
      <SecondFactors zone={user.timeZone} onAdded={() => location.reload()} />
      {user.role === 'professor' && (
        <Muted>
          In a hurry? <Link to="/professor">Your own classes</Link> work without it.
        </Muted>
      )}
    </Page>
  );
}
