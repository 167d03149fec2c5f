ALTER TABLE guests DROP CONSTRAINT guests_name_key;
