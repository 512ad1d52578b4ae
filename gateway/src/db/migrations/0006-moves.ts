import { Migration } from '@mikro-orm/migrations';

export class Moves extends Migration {
  override up(): void {
    this.addSql(`
      alter table college rename count_from to count_start;
      alter table enrollment rename counts_from to first_counted_day;
      alter table enrollment add moved_at timestamptz;
    `);
  }
}
