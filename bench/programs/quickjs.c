#include <quickjs.h>

#include "sample.h"

static const char SCRIPT[] =
    "class Entry { constructor(word) { this.word = word; this.places = []; } }\n"
    "const index = new Map();\n"
    "text.match(/[a-z]+/g).forEach((word, place) => {\n"
    "  if (!index.has(word)) index.set(word, new Entry(word));\n"
    "  index.get(word).places.push(place);\n"
    "});\n"
    "const entries = JSON.parse(JSON.stringify([...index.values()]));\n"
    "entries.sort((a, b) => b.places.length - a.places.length);\n"
    "const fib = n => n < 2 ? n : fib(n - 1) + fib(n - 2);\n"
    "const composite = new Uint8Array(200000);\n"
    "let primes = 0;\n"
    "for (let n = 2; n < composite.length; n++)\n"
    "  if (!composite[n]) { primes++; for (let m = 2 * n; m < composite.length; m += n) composite[m] = 1; }\n"
    "`${entries.length} ${entries[0].word} ${fib(25)} ${primes}`\n";

int main(void) {
  JSContext *js = JS_NewContext(JS_NewRuntime());
  JS_SetPropertyStr(js, JS_GetGlobalObject(js), "text", JS_NewString(js, sample_text(300000)));
  JSValue result = JS_Eval(js, SCRIPT, strlen(SCRIPT), "script", JS_EVAL_TYPE_GLOBAL);
  REQUIRE(!JS_IsException(result));
  puts(JS_ToCString(js, result));
}
