import * as z from 'zod';
import { TEXT_LIMITS } from '../limits';
import { flag, optional, text } from './fields';

export const collegeName = text('College name', { min: 2, max: TEXT_LIMITS.name });

export const collegeInput = z.object({
  name: collegeName,
  code: optional(text('College code', { max: TEXT_LIMITS.code })),
  address: optional(text('Address', { max: TEXT_LIMITS.description })),
  city: optional(text('City', { max: TEXT_LIMITS.name })),
  state: optional(text('State', { max: TEXT_LIMITS.name })),
  pincode: optional(text('Pincode', { max: TEXT_LIMITS.code })),
});

export const policyInput = z.object({
  rotationRequired: optional(flag('Rotation required')),
  selfRegistration: optional(flag('Self-registration')),
});
