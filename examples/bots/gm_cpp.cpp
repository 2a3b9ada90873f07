// A Breakthrough bot for the GameMaster protocol. Make `choose` smarter.

#include <iostream>
#include <map>
#include <random>
#include <sstream>
#include <string>
#include <vector>

struct Square {
  char file;
  int rank;
  auto operator<=>(const Square&) const = default;
};

struct Move {
  Square from;
  Square to;
};

// The side of each piece. Side 0 starts on ranks 1 and 2.
using Board = std::map<Square, int>;

Board start() {
  Board board;
  for (char file = 'a'; file <= 'h'; ++file) {
    for (const int rank : {1, 2, 7, 8}) board[{file, rank}] = rank <= 2 ? 0 : 1;
  }
  return board;
}

std::vector<Move> legal_moves(const Board& board, int side) {
  std::vector<Move> moves;
  for (const auto& [from, owner] : board) {
    for (const int sideways : {-1, 0, 1}) {
      const Square to{static_cast<char>(from.file + sideways), from.rank + (side == 0 ? 1 : -1)};
      const bool on_board = to.file >= 'a' && to.file <= 'h' && to.rank >= 1 && to.rank <= 8;
      const bool free = !board.contains(to) || (sideways != 0 && board.at(to) != side);
      if (owner == side && on_board && free) moves.push_back({from, to});
    }
  }
  return moves;
}

Move choose(const std::vector<Move>& moves) {
  static std::mt19937 random(std::random_device{}());
  return moves[random() % moves.size()];
}

int main(int argc, char** argv) {
  const std::string name = argc > 1 ? argv[1] : "CppStarter";
  std::cout << "#name " << name << std::endl;  // std::endl flushes.
  Board board;
  int me = 0;
  int turn = 0;
  for (std::string line; std::getline(std::cin, line) && line != "#quit";) {
    std::istringstream words(line);
    std::string word;
    words >> word;
    if (word == "BEGIN") {
      words >> word >> word;  // The game, then the player who moves first.
      board = start();
      me = word == name ? 0 : 1;
      turn = 0;
    } else if (word == "MOVE") {  // Our own moves come back too.
      Move move{};
      words >> move.from.file >> move.from.rank >> word >> move.to.file >> move.to.rank;
      board.erase(move.from);
      board[move.to] = turn;
      turn = 1 - turn;
      if (move.to.rank == 1 || move.to.rank == 8) continue;  // That move won.
    } else {
      continue;
    }
    const std::vector<Move> moves = legal_moves(board, me);
    if (turn != me || moves.empty()) continue;
    const auto [from, to] = choose(moves);
    std::cout << "MOVE " << from.file << ' ' << from.rank << " TO " << to.file << ' ' << to.rank
              << std::endl;
  }
}
