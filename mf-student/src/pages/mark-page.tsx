import { type Notice, STILL_TRYING } from '@haazir/shell/sdk';
import { Banner, Button, ButtonLink, Page, Row } from '@haazir/shell/ui';
import { useEffect, useState } from 'react';
import { useNavigate } from 'react-router';
import { LeaveOnceDecided } from '../features/check-in/once-decided';
import { PassCodeForm } from '../features/check-in/pass-code-form';
import { MARKED, Receipt } from '../features/check-in/receipt';
import { useCheckIn } from '../features/check-in/use-check-in';
import { CameraScanner } from '../features/scanner/camera-scanner';

import styles from './mark-page.module.css';

const LEAVE_AFTER_MS = 2000;
const NOTICE: Notice = { type: 'success', message: MARKED };

const PAUSES = {
  ready: undefined,
  sending: { label: 'Processing attendance...', busy: true },
  retrying: { label: `Not marked yet. ${STILL_TRYING}`, busy: true },
  refused: { label: 'Scanner paused', busy: false },
};

export function MarkPage() {
  const navigate = useNavigate();
  const checkIn = useCheckIn();
  const { state } = checkIn;
  const [cameraRun, setCameraRun] = useState(0);

  useEffect(() => {
    if (state.step !== 'marked') return;
    const timer = setTimeout(() => void navigate('/student', { state: NOTICE }), LEAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [state.step, navigate]);

  useEffect(() => {
    // The refusal is at the top, and the Submit button may be a screen below it.
    if (state.step === 'refused') document.documentElement.scrollTop = 0;
  }, [state.step]);

  function tryAgain() {
    checkIn.reset();
    setCameraRun(cameraRun + 1);
  }

  return (
    <Page title="Mark Attendance" back={{ to: '/student', label: 'My classes' }} narrow>
      {state.step === 'marked' ? (
        <Receipt receipt={state.receipt} />
      ) : (
        <>
          {state.step === 'refused' && (
            <Banner
              type={state.held ? 'info' : 'error'}
              action={
                <Row>
                  {state.join && (
                    <Button variant="primary" onClick={state.join}>
                      Join and Mark Attendance
                    </Button>
                  )}
                  <Button onClick={tryAgain}>Try Again</Button>
                  {state.mayNotHaveJoined && <ButtonLink to="/student/join-class">Join a Class</ButtonLink>}
                </Row>
              }
            >
              {state.message}
            </Banner>
          )}
          {state.step === 'refused' && state.joinPending && <LeaveOnceDecided />}
          <div className={styles.ways}>
            <CameraScanner
              key={cameraRun}
              paused={PAUSES[state.step]}
              onScan={checkIn.scan}
              onRetry={tryAgain}
            />
            <PassCodeForm sending={checkIn.busy} onSubmit={checkIn.type} onEdit={checkIn.reset} />
          </div>
        </>
      )}
    </Page>
  );
}
