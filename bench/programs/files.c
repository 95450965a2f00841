// Writes, reads, lists, renames, links and removes many small files, printing what it finds.
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILES = 1000, BLOCKS = 16, BLOCK = 512 };

static long must(long result) {
  if (result < 0) perror("files"), exit(1);
  return result;
}

static const char *name(char kind, int number) {
  static char names[2][32];
  static int turn;
  turn ^= 1;
  sprintf(names[turn], "many/%c%d", kind, number);
  return names[turn];
}

int main(void) {
  unsigned char block[BLOCK] = {0};
  long sum = 0, bytes = 0, links = 0, entries = 0;
  struct stat status;
  must(mkdir("many", 0777));
  for (int i = 0; i < FILES; i++) {
    int file = must(open(name('a', i), O_CREAT | O_EXCL | O_WRONLY, 0666));
    for (int j = 0; j < BLOCKS; j++) block[0] = i + j, must(write(file, block, BLOCK));
    close(file);
    must(rename(name('a', i), name('b', i)));
    must(link(name('b', i), name('c', i)));
  }
  DIR *folder = opendir("many");
  for (struct dirent *entry; (entry = readdir(folder));) entries += entry->d_type == DT_REG;
  closedir(folder);
  for (int i = 0; i < FILES; i++) {
    int file = must(open(name('c', i), O_RDONLY));
    while (must(read(file, block, BLOCK))) sum += block[0];
    must(fstat(file, &status));
    bytes += status.st_size, links += status.st_nlink;
    close(file);
    must(unlink(name('b', i)));
    must(unlink(name('c', i)));
  }
  must(rmdir("many"));
  printf("%ld entries, %ld bytes, %ld links, sum %ld\n", entries, bytes, links, sum);
}
