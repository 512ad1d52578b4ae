import * as z from 'zod';
import { SHORTFALLS } from '../counting-rules';
import { dateRangeInput } from './attendance';
import { classFilterInput } from './classes';
import { placementInput } from './directory';
import { optional, searchText } from './fields';

export const auditFilterInput = dateRangeInput.safeExtend({
  person: searchText('Person'),
  class: searchText('Class'),
  action: searchText('Action'),
});

export const shortageInput = dateRangeInput.safeExtend({
  ...placementInput.shape,
  search: searchText('Search'),
  below: optional(z.enum(SHORTFALLS, 'below must be overall or subject')),
  archived: classFilterInput.shape.archived,
  termId: classFilterInput.shape.termId,
});
