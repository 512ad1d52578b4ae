import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from '@haazir/schema';
import { ArgsType, type ClassType, Field, Int, ObjectType } from 'type-graphql';
import { cursorAt, type Page } from '../../domain/core/paging';
import { Has, MayHave } from './decorators';

@ArgsType()
export class PageArgs {
  @Field(() => Int, {
    nullable: true,
    defaultValue: DEFAULT_PAGE_SIZE,
    description: `How many, up to ${MAX_PAGE_SIZE}.`,
  })
  first!: number | null;
  @MayHave(() => String, 'The cursor to continue from. Left out, the list starts at its beginning.')
  after?: string;
}

@ArgsType()
export class SearchArgs extends PageArgs {
  @MayHave(() => String, 'Keeps only the items that contain this text, in any letter case.') search?: string;
}

@ObjectType({ description: 'Where a page stands in its list.' })
class PageInfo {
  @Has(() => Boolean, 'Whether more follow.') hasNextPage!: boolean;
  @MayHave(() => String, 'Pass as `after` for the next page. Null when this page is empty.') endCursor!:
    | string
    | null;
}

interface Connection<Node> {
  nodes: Node[];
  pageInfo: PageInfo;
  totalCount: number;
}

export function connectionOf(name: string, node: () => ClassType): ClassType {
  @ObjectType(`${name}Connection`, { description: `One page of a list of ${name}.` })
  class NodeConnection {
    @Has(() => [node()], 'The items on this page.') nodes!: object[];
    @Has(() => PageInfo, 'How to get the next page.') pageInfo!: PageInfo;
    @Has(() => Int, 'How many items the whole list has.') totalCount!: number;
  }
  return NodeConnection;
}

export function connect<Node>({ items, offset, totalCount }: Page<Node>): Connection<Node> {
  const end = offset + items.length;
  const pageInfo = { hasNextPage: end < totalCount, endCursor: items.length > 0 ? cursorAt(end) : null };
  return { nodes: items, pageInfo, totalCount };
}
