// What a use case's callers may pass, worked out from what its rule parses that into.

declare const unchecked: unique symbol;

/** A value straight from a request, of which nothing is known until the rule has parsed it. */
export interface Unchecked {
  readonly [unchecked]: true;
}

/** As a transport has it: an instant or a choice may still be text, and what is optional may be null. */
type Sent<Value> = Value extends undefined
  ? null | undefined
  : Value extends Date | string
    ? Value | string
    : Value extends (infer Item)[]
      ? readonly Sent<Item>[]
      : Value;

type Fields<Parsed> = { [Name in keyof Parsed]: Sent<Parsed[Name]> | Unchecked };
type OptionalIn<Parsed> = {
  [Name in keyof Parsed]-?: undefined extends Parsed[Name] ? Name : never;
}[keyof Parsed];
type Input<Parsed> = (Fields<Omit<Parsed, OptionalIn<Parsed>>> & Partial<Fields<Parsed>>) | Unchecked;

/** It may be left out when none of its fields is required. */
export type InputFor<Parsed> = string extends keyof Parsed
  ? [nothing?: object]
  : object extends Input<Parsed>
    ? [input?: Input<Parsed>]
    : [input: Input<Parsed>];
