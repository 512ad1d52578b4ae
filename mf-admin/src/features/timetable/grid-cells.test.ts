import { cellsFor, columnsFor } from './grid-cells';

const span = (text) => ({ starts: text.slice(0, 5), ends: text.slice(6), name: text, isBreak: false });
const written = ({ starts, ends }) => `${starts}-${ends}`;

test('a lab spans its periods, shares a cell with what it overlaps, and an odd time gets a column', () => {
  const periods = ['09:00-09:50', '10:00-10:50', '11:00-11:50'].map(span);
  const slots = ['09:00-10:50', '10:00-10:50', '16:00-17:00'].map(span);
  const columns = columnsFor(periods, slots);
  expect(columns.map(written)).toEqual(['09:00-09:50', '10:00-10:50', '11:00-11:50', '16:00-17:00']);
  expect(cellsFor(columns, slots).map((cell) => [cell.width, cell.slots.length])).toEqual([
    [2, 2],
    [1, 0],
    [1, 1],
  ]);
});
