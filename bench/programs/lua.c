#include <lauxlib.h>
#include <lualib.h>

#include "sample.h"

static const char SCRIPT[] =
    "local counts, words = {}, {}\n"
    "for word in text:gmatch('%a+') do counts[word] = (counts[word] or 0) + 1 end\n"
    "for word in pairs(counts) do words[#words + 1] = word end\n"
    "table.sort(words, function(a, b) return counts[a] > counts[b] or counts[a] == counts[b] and a < b end)\n"
    "print(#words, table.concat(words, ' ', 1, 5))\n"
    "local function tree(depth) return depth == 0 and {} or { tree(depth - 1), tree(depth - 1) } end\n"
    "local function size(node) return node[1] and 1 + size(node[1]) + size(node[2]) or 1 end\n"
    "for _ = 1, 3 do print(size(tree(14))) end\n"
    "local x, speed = 1.0, 0.0\n"
    "for _ = 1, 500000 do speed = speed - x / 1000; x = x + speed / 1000 end\n"
    "print(string.format('%.6f', x))\n";

int main(void) {
  lua_State *lua = luaL_newstate();
  luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
  luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
  luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
  lua_pushstring(lua, sample_text(1000000));
  lua_setglobal(lua, "text");
  REQUIRE(luaL_dostring(lua, SCRIPT) == LUA_OK);
}
