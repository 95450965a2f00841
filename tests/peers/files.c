// Works on files and folders, rightly and wrongly, and prints how each step went.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static long show(const char *step, long result) {
  if (result < 0) printf("%s: %s\n", step, strerror(errno));
  else printf("%s: %ld\n", step, result);
  return result;
}

#define TRY(step) show(#step, step)

static void describe(const char *path) {
  struct stat status;
  if (TRY(lstat(path, &status)) == 0)
    printf("%s: mode %o, %d links, %d bytes\n", path, status.st_mode, (int)status.st_nlink,
           (int)status.st_size);
}

static void transfers(void) {
  char text[32] = {0};
  int file = TRY(open("file", O_CREAT | O_RDWR, 0666));
  TRY(write(file, "hello, world", 12));
  TRY(pwrite(file, "J", 1, 0));
  TRY(lseek(file, 0, SEEK_CUR));
  TRY(lseek(file, -1, SEEK_SET));
  TRY(lseek(file, -5, SEEK_END));
  TRY(poll(&(struct pollfd){file, POLLIN}, 1, 1000));
  TRY(read(file, text, 31));
  TRY(read(file, text, 31));
  TRY(pread(file, text + 5, 3, 0));
  TRY(ftruncate(file, 5));
  TRY(fsync(file));
  TRY(close(file));
  TRY(close(file));
  puts(text);

  FILE *stream = fopen("file", "a+");
  fputs(" more", stream);
  rewind(stream);
  puts(fgets(text, sizeof text, stream));
  fclose(stream);

  file = open("file", O_RDONLY);
  TRY(write(file, "x", 1));
  close(file);
  file = open("old", O_WRONLY | O_TRUNC);
  TRY(read(file, text, 1));
  close(file);
  describe("old");
}

static void names(void) {
  char target[32] = {0};
  struct stat status;
  TRY(open("missing", O_RDONLY));
  TRY(open("file", O_CREAT | O_EXCL | O_WRONLY, 0666));
  TRY(open("file/below", O_RDONLY));
  TRY(open("file/", O_RDONLY));
  TRY(open("file", O_DIRECTORY | O_RDONLY));
  TRY(open("../private", O_RDONLY));
  TRY(mkdir("dir", 0777));
  TRY(mkdir("dir", 0777));
  TRY(open("dir", O_WRONLY));
  TRY(rename("file", "dir/file"));
  TRY(rename("old", "dir"));
  TRY(link("dir/file", "hard"));
  TRY(link("dir/file", "hard"));
  TRY(symlink("dir/file", "soft"));
  TRY(symlink("/file", "absolute"));
  TRY(symlink("cycle", "cycle"));
  TRY(open("cycle", O_RDONLY));
  TRY(open("soft", O_RDONLY | O_NOFOLLOW));
  TRY(readlink("soft", target, 31));
  TRY(readlink("hard", target, 31));
  TRY(access("soft", R_OK | W_OK));
  TRY(utimensat(AT_FDCWD, "soft", (struct timespec[]){{1, 2}, {3, 4}}, 0));
  TRY(stat("hard", &status));
  printf("%s, modified at %d\n", target, (int)status.st_mtim.tv_sec);
  describe("hard");
  describe("soft");
  TRY(rmdir("dir"));
  TRY(rmdir("hard"));
  TRY(unlink("dir"));
  TRY(unlink("dir/file"));
  TRY(stat("soft", &status));
  TRY(rmdir("dir"));
}

static void listing(void) {
  char name[64];
  for (int i = 0; i < 150; i++) {
    sprintf(name, "a-name-long-enough-to-fill-buffers-%d", i);
    close(creat(name, 0666));
  }
  struct dirent **entries;
  int count = TRY(scandir(".", &entries, NULL, alphasort));
  for (int i = 0; i < count; i++)
    if (entries[i]->d_name[0] != 'a') printf("%s %d\n", entries[i]->d_name, entries[i]->d_type);
}

int main(void) {
  transfers();
  names();
  listing();
  puts("done");
}
