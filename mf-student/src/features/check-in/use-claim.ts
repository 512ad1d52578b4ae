import { clearWaitingScan, deviceId, Refusal, useCommand } from '@haazir/shell/sdk';
import { graphql } from '../../../generated';

const JOIN_AND_MARK = graphql(`
  mutation JoinAndMark($claim: String!, $device: String) {
    result: attendanceMarkByClaim(claim: $claim, join: true, device: $device) {
      checkIn {
        ...Receipt
      }
    }
  }
`);

/** Turns the waiting scan into a mark, joining its class if need be. It waits no more once the server has answered. */
export function useClaim() {
  const send = useCommand(JOIN_AND_MARK);
  return async (claim: string) => {
    try {
      const answer = await send({ claim, device: deviceId() });
      clearWaitingScan();
      return answer;
    } catch (error) {
      if (error instanceof Refusal) clearWaitingScan();
      throw error;
    }
  };
}
