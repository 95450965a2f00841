#include <tree_sitter/api.h>

#include "sample.h"

const TSLanguage *tree_sitter_c(void);

static void write_expression(FILE *out, int depth) {
  static const char *const BETWEEN[] = {" + ", " * ", " == ", " && ", ", "};
  if (depth == 0) {
    fprintf(out, random_below(2) ? "p->field%u" : "%u", random_below(99));
    return;
  }
  fputs(random_below(3) ? "(" : "call(", out);
  write_expression(out, random_below(depth));
  fputs(BETWEEN[random_below(5)], out);
  write_expression(out, depth - 1);
  fputs(")", out);
}

int main(void) {
  char *source;
  size_t size;
  FILE *out = open_memstream(&source, &size);
  for (int function = 0; function < 700; function++) {
    fprintf(out, "static int f%d(struct point *p) {\n  for (int i = 0; i < 9; i++)\n    if (", function);
    write_expression(out, 5);
    fputs(") return i; // found\n}\n", out);
  }
  fclose(out);

  TSParser *parser = ts_parser_new();
  REQUIRE(ts_parser_set_language(parser, tree_sitter_c()));
  TSNode root = ts_tree_root_node(ts_parser_parse_string(parser, NULL, source, size));
  REQUIRE(!ts_node_has_error(root));
  const char *tree = ts_node_string(root);
  print_checksum("tree", tree, strlen(tree));
}
