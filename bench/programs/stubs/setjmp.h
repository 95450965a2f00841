// WASI has no `longjmp`. Lua needs it only for errors, and its driver raises none.
#pragma once
typedef int jmp_buf;
#define setjmp(buffer) 0
#define longjmp(buffer, value) __builtin_trap()
