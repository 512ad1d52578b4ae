import { Arg, Ctx, ID, Int, Resolver } from 'type-graphql';
import type { Class } from '../../db/entities/class';
import { archiveClasses, restoreClasses } from '../../domain/classes/archive';
import { setClassesTerm } from '../../domain/classes/change-term';
import { labelClass, renewJoinCode, setJoiningOpen, setLateAfter } from '../../domain/classes/settings';
import { Action, IdArg, OnlyArg, ReasonArg, type TypeOf } from '../kit/decorators';
import type { Scope } from '../kit/scope';
import { ClassType } from '../types';
import { ClassFilter, FOR_LEADS, savedClass } from './classes';
import { PlacementInput } from './members';

const changed: Record<string, [TypeOf, string]> = {
  count: [() => Int, 'How many classes changed.'],
  classes: [() => [ClassType], 'Those classes.'],
};
const changedTo = (classes: Class[]) => ({ count: classes.length, classes });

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

  @Action(`Makes a check-in Late when it comes so long after a session opens. ${FOR_LEADS}`, savedClass)
  async classSetLateAfter(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') id: string,
    @Arg('minutes', () => Int, {
      nullable: true,
      description: 'From 1 to 240. Left out, no check-in is late.',
    })
    minutes?: number,
  ) {
    return { class: await setLateAfter(context, { id, minutes }) };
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

  @Action(
    `Makes classes read-only, and ends their open sessions. Their history stays. An admin who takes all of a term's current classes closes it. ${FOR_LEADS}`,
    changed,
  )
  async classesArchive(@Ctx() { context }: Scope, @Arg('filter', () => ClassFilter) filter: ClassFilter) {
    return changedTo(await archiveClasses(context, filter));
  }

  @Action(
    `Brings archived classes back, which reopens their term. After termClose, that needs an admin's reason. ${FOR_LEADS}`,
    changed,
  )
  async classesRestore(
    @Ctx() { context }: Scope,
    @Arg('filter', () => ClassFilter) filter: ClassFilter,
    @ReasonArg() reason?: string,
  ) {
    return changedTo(await restoreClasses(context, { ...filter, reason }));
  }

  @Action(
    'Moves classes from open terms to another, whose rules and lock they then follow. For admins.',
    changed,
  )
  async classesSetTerm(
    @Ctx() { context }: Scope,
    @Arg('ids', () => [ID], { description: 'The classes.' }) ids: string[],
    @IdArg('termId', 'The term.') termId: string,
    @ReasonArg() reason?: string,
  ) {
    return changedTo(await setClassesTerm(context, { ids, termId, reason }));
  }
}
