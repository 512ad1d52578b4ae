import * as z from 'zod';
import { SHORTAGE_ORDERS, SHORTFALLS } from '../counting-rules';
import { dateRangeInput } from './attendance';
import { classFilterInput } from './classes';
import { placementInput } from './directory';
import { optional, queryFlag, searchText } from './fields';
import { subjectCode } from './subjects';

export const auditFilterInput = dateRangeInput.safeExtend({
  person: searchText('Person'),
  class: searchText('Class'),
  action: searchText('Action'),
});

export const shortageInput = dateRangeInput.safeExtend({
  ...placementInput.shape,
  search: searchText('Search'),
  below: optional(z.enum(SHORTFALLS, 'below must be overall, subject or either')),
  archived: classFilterInput.shape.archived,
  termId: classFilterInput.shape.termId,
  orderBy: optional(z.enum(SHORTAGE_ORDERS, `orderBy must be one of ${SHORTAGE_ORDERS.join(', ')}`)),
  subjectCode: optional(subjectCode),
  descending: optional(queryFlag('descending')),
});
