import { Migration } from '@mikro-orm/migrations';

export class Departments extends Migration {
  override up(): void {
    this.addSql(`
      create table department (
        id uuid primary key,
        college_id uuid not null references college,
        name text not null,
        name_key text not null,
        unique (college_id, name_key)
      );

      create table former_department_name (
        college_id uuid not null references college,
        name_key text not null,
        department_id uuid not null references department,
        primary key (college_id, name_key)
      );

      insert into department
        select gen_random_uuid(), college_id, mode() within group (order by department collate "C"),
          lower(regexp_replace(department, '[[:space:]\u00a0.]', '', 'g'))
        from (select college_id, department from user_account union all select college_id, department from class) named
        where college_id is not null and department is not null group by 2, 4;
    `);
  }
}
