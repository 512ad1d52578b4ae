// The least that a check-in can be: look up one token, and insert one row.
import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { Pool } from 'pg';

const pool = new Pool({ connectionString: process.env.DATABASE_URL, max: 10 });

async function mark(authorization: string, body: string): Promise<void> {
  const hash = createHash('sha256').update(authorization.slice('Bearer '.length)).digest('hex');
  const { rows } = await pool.query<{ user_id: string }>('select user_id from access_token where hash = $1', [
    hash,
  ]);
  const { sessionId } = JSON.parse(body) as { sessionId: string };
  await pool.query(
    `insert into mark (session_id, student_id, status, method, marked_at) values ($1, $2, 'present', 'qr', now())`,
    [sessionId, rows[0]?.user_id],
  );
}

createServer((request, response) => {
  if (request.method === 'GET') return void response.end();
  let body = '';
  request.on('data', (chunk: Buffer) => (body += chunk.toString()));
  request.on('end', () => {
    mark(request.headers.authorization ?? '', body).then(
      () => Object.assign(response, { statusCode: 201 }).end('{"alreadyMarked":false}'),
      (error: unknown) => Object.assign(response, { statusCode: 500 }).end(String(error)),
    );
  });
}).listen(Number(process.env.PORT), '127.0.0.1');
