#include "games/pandemic/agents/turns/move_tree.hpp"

#include <cstring>

namespace kibitz::pandemic {
namespace {

std::uint64_t fold(std::uint64_t a, std::uint64_t b, std::uint64_t salt) {
  const __uint128_t product =
      static_cast<__uint128_t>(a ^ mix_bits(2 * salt + 1)) * (b ^ mix_bits(2 * salt + 2));
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

template <class Byte>
std::uint64_t packed(const std::array<Byte, kMaxPlayers>& by_seat, unsigned a, unsigned b,
                     unsigned c) {
  static_assert(sizeof by_seat == 5);
  std::uint32_t first_four = 0;
  std::memcpy(&first_four, by_seat.data(), sizeof first_four);
  const std::uint64_t rest = a << 24 | b << 16 | c << 8 | std::bit_cast<std::uint8_t>(by_seat[4]);
  return rest << 32 | first_four;
}

}  // namespace

std::uint64_t position_key(const Board& board) {
  const unsigned choice = board.mid_move() ? static_cast<unsigned>(board.choice) : 0;
  std::uint64_t key =
      fold(packed(board.pawns, board.turn, board.cured.word(), board.mover << 4 | choice),
           packed(board.events, board.stored_event.word(), board.deck_size,
                  board.actions_left << 1 | static_cast<unsigned>(board.expert_has_flown)),
           0) ^
      fold(board.stations.word(), board.pending.word(), 1) ^
      fold(board.hands[0].word(), board.hands[1].word(), 2) ^
      fold(board.hands[2].word(), board.hands[3].word(), 3) ^
      fold(board.hands[4].word(), board.infection_discards.word(), 4);
#pragma GCC unroll 6
  for (unsigned color = 0; color < kMaxColors; ++color) {
    const auto& at_least = board.diseases[static_cast<Color>(color)].at_least;
    key ^= fold((at_least[0] ^ at_least[2]).word(), at_least[1].word(), 5 + color);
  }
  return key | 1;
}

void follow(const Pandemic& game, Board& board, PlannedMove move) {
  board.decider = move.seat;
  game.act(board, move.action);
  game.find_decision(board, {});
}

void MoveTree::replay(const Pandemic& game, Board& board, std::uint32_t from,
                      std::uint32_t to) const {
  if (to == from) return;
  replay(game, board, from, links_[to].parent);
  follow(game, board, links_[to].move);
}

std::vector<PlannedMove> MoveTree::line(std::uint32_t trail) const {
  std::vector<PlannedMove> moves;
  for (; trail != 0; trail = links_[trail].parent) moves.push_back(links_[trail].move);
  std::ranges::reverse(moves);
  return moves;
}

}  // namespace kibitz::pandemic
