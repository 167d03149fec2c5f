ALTER TABLE orders ADD COLUMN cents INTEGER;
UPDATE orders SET cents = round(coalesce(dollars, 0) * 100);
ALTER TABLE refunds ADD COLUMN cents INTEGER;
UPDATE refunds SET cents = round(coalesce(dollars, 0) * 100);
PRAGMA user_version = 2;
