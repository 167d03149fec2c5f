import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { URLSearchParams } from 'node:url';
import pg from 'pg';

const database = new pg.Pool();

createServer(async (request, response) => {
  const send = (type, body) => response.writeHead(200, { 'content-type': type }).end(body);
  if (request.url === '/app.js') return send('text/javascript', readFileSync('public/app.js'));
  if (request.url !== '/guests') return send('text/html', readFileSync('public/index.html'));
  if (request.method === 'POST') {
    const name = new URLSearchParams(await text(request)).get('name');
    await database.query('INSERT INTO guests (name) VALUES ($1) ON CONFLICT DO NOTHING', [name]);
    return response.writeHead(303, { location: '/' }).end();
  }
  const { rows } = await database.query('SELECT name FROM guests ORDER BY id');
  return send('application/json', JSON.stringify(rows));
}).listen(4173, '127.0.0.1');
