import { Migration } from '@mikro-orm/migrations';

export class TimeZones extends Migration {
  override up(): void {
    // A term has its college's zone at hand, since whatever is counted or locked has a term. The key keeps the two equal.
    this.addSql(`
      alter table college add column time_zone text not null default 'Asia/Kolkata', add unique (id, time_zone);
      alter table term add column time_zone text not null default 'Asia/Kolkata',
        add foreign key (college_id, time_zone) references college (id, time_zone) on update cascade on delete cascade;
    `);
  }
}
