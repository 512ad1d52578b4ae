import { nextTurn } from '../../scheduling/next-turn';
import type { Cell, Sheet } from './download';

const CELLS_A_TURN = 2000;

/** The rows in small helpings, with the event loop free between them, so that marks flow while a file is written. */
export async function* inHelpings(batches: Sheet['batches']): AsyncGenerator<Cell[][]> {
  for (const rows of batches) {
    const size = Math.ceil(CELLS_A_TURN / (rows[0]?.length ?? 1));
    for (let start = 0; start < rows.length; start += size) {
      yield rows.slice(start, start + size);
      await nextTurn();
    }
  }
}
