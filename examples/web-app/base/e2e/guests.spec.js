import { expect, test } from '@playwright/test';
import pg from 'pg';

test.beforeEach(async () => {
  const database = new pg.Pool();
  await database.query('TRUNCATE guests');
  await database.end();
});

async function add(page, name) {
  await page.goto('/');
  await page.getByLabel('Name').fill(name);
  await page.getByRole('button', { name: 'Add' }).click();
}

test('lists a guest', async ({ page }) => {
  await add(page, 'Ada');
  await expect(page.getByRole('listitem')).toHaveText(['Ada']);
});

test('two guests can share a name', async ({ page }) => {
  await add(page, 'Sam');
  await add(page, 'Sam');
  await expect(page.getByRole('status')).toHaveText('Guests: 2');
});
