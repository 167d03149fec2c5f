# Builds a tenant's database: the first schema, its data, then every later migration.
set -e
rm -f "$2"
for file in migrations/001_*.sql "seeds/$1.sql" $(ls migrations/*.sql | tail -n +2); do
  sqlite3 -bail "$2" < "$file"
done
