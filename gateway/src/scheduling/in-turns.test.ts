import { mapInTurns } from './in-turns';
import { Overloaded } from './lane';

const ITEMS = Array.from({ length: 100 }, (_, n) => n);

beforeEach(() => {
  let now = 0;
  jest.spyOn(performance, 'now').mockImplementation(() => (now += 10));
});
afterEach(() => jest.restoreAllMocks());

test('other work runs before a long map has ended', async () => {
  let [mapped, mappedBeforeOther] = [0, ITEMS.length];
  setImmediate(() => (mappedBeforeOther = mapped));
  expect(await mapInTurns(ITEMS, (item, index) => (mapped++, item + index))).toEqual(ITEMS.map((n) => 2 * n));
  expect(mappedBeforeOther).toBeLessThan(20);
});

test('it stops when its caller has gone', async () => {
  let mapped = 0;
  await expect(
    mapInTurns(
      ITEMS,
      () => mapped++,
      () => mapped > 30,
    ),
  ).rejects.toThrow(Overloaded);
  expect(mapped).toBeLessThan(50);
});
