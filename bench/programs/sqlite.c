#include <sqlite3.h>

#include "sample.h"

static const char SCRIPT[] =
    "CREATE TABLE orders (id INTEGER PRIMARY KEY, customer TEXT, price REAL, day INTEGER);"
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)"
    "  INSERT INTO orders SELECT i, printf('c%05d', i * 7919 % 3001), i * 31 % 977 / 4.0, i % 365 FROM n;"
    "CREATE INDEX by_customer ON orders (customer);"
    "SELECT customer, sum(price) AS total FROM orders GROUP BY 1 ORDER BY total DESC, 1 LIMIT 3;"
    "SELECT count(*) FROM orders a JOIN orders b ON a.customer = b.customer AND a.day < b.day;"
    "UPDATE orders SET price = price * 2 WHERE customer LIKE '%7%';"
    "DELETE FROM orders WHERE day % 3 = 0;"
    "SELECT max(run) FROM (SELECT sum(price) OVER (PARTITION BY day ORDER BY id) AS run FROM orders);";

static int print_row(void *unused, int columns, char **values, char **names) {
  for (int column = 0; column < columns; column++) printf("%s = %s\n", names[column], values[column]);
  return 0;
}

int main(void) {
  sqlite3 *db;
  REQUIRE(sqlite3_open(":memory:", &db) == SQLITE_OK);
  REQUIRE(sqlite3_exec(db, SCRIPT, print_row, NULL, NULL) == SQLITE_OK);
}
