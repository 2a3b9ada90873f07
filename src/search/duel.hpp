#pragma once

#include <concepts>
#include <cstdint>

// What alpha_beta.hpp and solver_mcts.hpp ask of a game for two, with alternate moves and no luck,
// secrets or draws. Everything is told from the side to move.

namespace kibitz {

enum class Standing : std::uint8_t { kOpen, kForced, kWon, kLost };

// What is certain about a position without a search.
template <class MoveSet>
struct Tactics {
  Standing standing = Standing::kOpen;
  // When won or lost, the exact length of the rest of the game. A finished game is lost in 0.
  int plies = 0;
  // All legal moves when open. Otherwise some that include a best one; none once the game is over.
  MoveSet moves{};

  [[nodiscard]] constexpr bool settled() const { return standing >= Standing::kWon; }
};

// A Move converts to a number below kMoveCodes, which is at most 255. A MoveSet has `size`,
// `contains` and `for_each`.
template <class D>
concept Duel = D::kMoveCodes <= UINT8_MAX && D::kMaxMoves > 0 &&
               requires(const typename D::Position& position, typename D::Move move) {
                 { D::after(position, move) } -> std::same_as<typename D::Position>;
                 { D::legal(position) } -> std::same_as<typename D::MoveSet>;
                 { D::tactics(position) } -> std::same_as<Tactics<typename D::MoveSet>>;
               };

}  // namespace kibitz
