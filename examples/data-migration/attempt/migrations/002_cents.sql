ALTER TABLE orders ADD COLUMN cents INTEGER;
DELETE FROM orders WHERE dollars IS NULL;
UPDATE orders SET cents = CAST(dollars * 100 AS INTEGER);
PRAGMA user_version = 2;
