// A Breakthrough bot for the GameMaster protocol. Make `play` smarter.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { kSize = 8, kEmpty = -1, kMostMoves = 48 };

// By rank, then file: the piece's side, or kEmpty. Side 0 starts on ranks 1 and 2.
static int board[kSize][kSize];

typedef struct {
  int file, rank, to_file, to_rank;
} Move;

static int legal_moves(int side, Move* moves) {
  int count = 0;
  for (int square = 0; square < kSize * kSize; ++square) {
    const int file = square % kSize, rank = square / kSize;
    const int to_rank = side == 0 ? rank + 1 : rank - 1;
    if (board[rank][file] != side || to_rank < 0 || to_rank == kSize) continue;
    for (int to_file = file - 1; to_file <= file + 1; ++to_file) {
      if (to_file < 0 || to_file == kSize) continue;
      const int there = board[to_rank][to_file];
      if (there == kEmpty || (there != side && to_file != file)) {
        moves[count++] = (Move){file, rank, to_file, to_rank};
      }
    }
  }
  return count;
}

static void play(int side) {
  Move moves[kMostMoves];
  const int count = legal_moves(side, moves);
  if (count == 0) return;  // Our last piece has been captured.
  const Move move = moves[rand() % count];
  printf("MOVE %c %d TO %c %d\n", 'a' + move.file, move.rank + 1, 'a' + move.to_file,
         move.to_rank + 1);
  fflush(stdout);
}

int main(int argc, char** argv) {
  const char* name = argc > 1 ? argv[1] : "CStarter";
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  srand((unsigned)now.tv_nsec);
  printf("#name %s\n", name);
  fflush(stdout);

  char line[512], first[128], file, to_file;
  int me = 0, turn = 0, rank, to_rank;
  while (fgets(line, sizeof line, stdin) && strncmp(line, "#quit", 5) != 0) {
    if (sscanf(line, "BEGIN %*s %127s", first) == 1) {
      for (int r = 0; r < kSize; ++r) {
        for (int f = 0; f < kSize; ++f) board[r][f] = r < 2 ? 0 : r >= kSize - 2 ? 1 : kEmpty;
      }
      me = strcmp(first, name) == 0 ? 0 : 1;
      turn = 0;
    } else if (sscanf(line, "MOVE %c %d TO %c %d", &file, &rank, &to_file, &to_rank) == 4) {
      // Our own moves come back too.
      board[rank - 1][file - 'a'] = kEmpty;
      board[to_rank - 1][to_file - 'a'] = turn;
      turn = 1 - turn;
      if (to_rank == 1 || to_rank == kSize) continue;  // That move won.
    } else {
      continue;
    }
    if (turn == me) play(me);
  }
  return 0;
}
