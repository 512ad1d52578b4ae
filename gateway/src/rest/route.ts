import type { Role } from '@haazir/schema';
import type { Readable } from 'node:stream';
import type * as z from 'zod';
import type { Capability } from '../domain/core/capability';
import type { Context } from '../domain/core/context';
import type { Unchecked } from '../domain/core/input';
import { LongList } from './long-answer';

/** The path's id over the body's fields (or the query's, for a GET): what a use case takes as input. */
export type Input = { id: string } & Record<string, Unchecked | undefined> & Unchecked;

export interface Download {
  fileName: string;
  contentType: string;
  content: string | Buffer | Readable;
}

interface Call {
  /** Such as `PUT /prof/classes/:id`. */
  call: `${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`;
  summary: string;
  /** A capability, for a path that is open to duty holders. */
  role: Role | Capability | 'anyone' | 'signed-in';
  /** The rule that the use case applies to the body or query. Here it only feeds the OpenAPI document. */
  takes?: z.ZodType;
  /** The body is a file's bytes, given to the handler as `file`, and the other fields come in the query. */
  takesFile?: true;
  /** How large that file may be. Left out, as large as a sheet. */
  maxBytes?: number;
}

type Streamable<Answer> = {
  [Key in keyof Answer]: Answer[Key] | (Answer[Key] extends (infer Item)[] ? LongList<Item> : never);
};

export interface JsonRoute<Answer extends z.ZodType = z.ZodType> extends Call {
  answers: Answer;
  /** Answers 201, unless the handler calls `nothingNew` because the thing was already there. */
  creates?: true;
  handle(context: Context, input: Input, nothingNew: () => void): Promise<Streamable<z.input<Answer>>>;
}

export interface FileRoute extends Call {
  contentType: string;
  /** Those that `download` may answer with instead. */
  otherTypes?: string[];
  download(context: Context, input: Input): Promise<Omit<Download, 'contentType'> & Partial<Download>>;
}

export type Route = JsonRoute | FileRoute;

/** Ties the handler's result to the documented answer. */
export function route<Answer extends z.ZodType>(definition: JsonRoute<Answer>): Route {
  return definition;
}

export function methodAndPath({ call }: Route): { method: string; path: string } {
  const [method = '', path = ''] = call.split(' ');
  return { method, path };
}
