import { Arg, Args, Ctx, ID, Int, ObjectType, Query, Resolver } from 'type-graphql';
import { listDepartments, mergeDepartments, renameDepartment } from '../../domain/college/departments';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has, IdArg } from '../kit/decorators';
import type { Scope } from '../kit/scope';

@ObjectType('Department', { description: 'One is made when a person or a class is first given its name.' })
class DepartmentType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => String, 'Unique in the college, ignoring letter case, spacing and full stops.') name!: string;
  @Has(() => Int, 'Its professors and students who are not deactivated.') personCount!: number;
  @Has(() => Int, 'Its classes that are not archived.') classCount!: number;
}

const DepartmentConnection = connectionOf('Department', () => DepartmentType);

@Resolver()
export class DepartmentResolver {
  @Query(() => DepartmentConnection, {
    complexity: 1000,
    description: "Your college's departments, by name. For admins.",
  })
  async departments(@Ctx() { context }: Scope, @Args(() => PageArgs) page: PageArgs) {
    return connect(await listDepartments(context, page));
  }

  @Action('Renames a department for its people and classes. Closed terms keep the old name. For admins.', {
    department: [() => DepartmentType, 'As saved.'],
  })
  async departmentRename(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The department.') id: string,
    @Arg('name', () => String) name: string,
  ) {
    return { department: await renameDepartment(context, { id, name }) };
  }

  @Action(
    "Gives one department's people and classes to another, and deletes it. Its name then means the other. For admins.",
    { deletedId: [() => ID, "The department's id."] },
  )
  async departmentMerge(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The department to delete.') id: string,
    @IdArg('intoId', 'The department to keep.') intoId: string,
  ) {
    return { deletedId: (await mergeDepartments(context, { id, intoId })).id };
  }
}
