CREATE TABLE orders (id TEXT PRIMARY KEY, dollars REAL);
CREATE TABLE refunds (id TEXT PRIMARY KEY, dollars REAL);
PRAGMA user_version = 1;
