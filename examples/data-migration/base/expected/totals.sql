SELECT id, cents FROM orders;
