import * as z from 'zod';
import { email } from './accounts';
import { day } from './attendance';

export const coTeacherInput = z.object({ email, firstDay: day('First day'), lastDay: day('Last day') });

export const handOverInput = z.object({ email });
