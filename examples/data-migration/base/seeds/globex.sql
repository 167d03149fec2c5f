INSERT INTO orders VALUES ('101', 19.99), ('102', NULL), ('103', 4.35);
