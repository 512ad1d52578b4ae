import { Arg, Ctx, Int, Resolver } from 'type-graphql';
import { archiveClasses, restoreClasses } from '../../domain/classes/archive';
import { labelClass, renewJoinCode, setJoiningOpen } from '../../domain/classes/settings';
import { Action, IdArg, OnlyArg, type TypeOf } from '../kit/decorators';
import type { Scope } from '../kit/scope';
import { ClassType } from '../types';
import { ClassFilter, FOR_LEADS, savedClass } from './classes';
import { PlacementInput } from './members';

const changed: Record<string, [TypeOf, string]> = { count: [() => Int, 'How many classes changed.'] };

@Resolver(() => ClassType)
export class ClassSettingsResolver {
  @Action(`Replaces a class's label. It changes nobody's enrolment. ${FOR_LEADS}`, savedClass)
  async classSetLabel(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') id: string,
    @Arg('input', () => PlacementInput) input: PlacementInput,
    @OnlyArg() only?: string[],
  ) {
    return { class: await labelClass(context, { ...input, id, only }) };
  }

  @Action(`Makes a new join code, and voids the old. ${FOR_LEADS}`, savedClass)
  async classRenewJoinCode(@Ctx() { context }: Scope, @IdArg('id', 'The class.') id: string) {
    return { class: await renewJoinCode(context, { id }) };
  }

  @Action(`Opens or closes joining, by code and by QR. ${FOR_LEADS}`, savedClass)
  async classSetJoiningOpen(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') id: string,
    @Arg('open', () => Boolean) open: boolean,
  ) {
    return { class: await setJoiningOpen(context, { id, open }) };
  }

  @Action(`Makes classes read-only, and ends their open sessions. Their history stays. ${FOR_LEADS}`, changed)
  async classesArchive(@Ctx() { context }: Scope, @Arg('filter', () => ClassFilter) filter: ClassFilter) {
    return { count: (await archiveClasses(context, filter)).length };
  }

  @Action(`Brings archived classes back. ${FOR_LEADS}`, changed)
  async classesRestore(@Ctx() { context }: Scope, @Arg('filter', () => ClassFilter) filter: ClassFilter) {
    return { count: (await restoreClasses(context, filter)).length };
  }
}
