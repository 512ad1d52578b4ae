import { Migration } from '@mikro-orm/migrations';

export class MailedLinks extends Migration {
  override up(): void {
    this.addSql(`
      alter table account_link drop constraint account_link_pkey, drop constraint account_link_hash_key,
        add primary key (hash), add mail_id uuid;
      create index link_by_user on account_link (user_id);

      alter table outgoing_mail drop constraint outgoing_mail_kind_check,
        add server_at_fault boolean not null default false;
    `);
  }
}
