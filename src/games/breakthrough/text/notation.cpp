#include "games/breakthrough/text/notation.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kibitz::breakthrough {
namespace {

constexpr std::string_view kStartWord = "start";
// The rank that each side runs for, as White sees it.
constexpr std::array<Bitboard, 2> kGoals = {rank_bits(7), rank_bits(0)};

// Lower case, cut at slashes and white space.
std::vector<std::string> position_fields(std::string_view text) {
  std::string plain(text);
  for (char& letter : plain) {
    if (std::string_view(" \t\r\n").find(letter) != std::string_view::npos) letter = '/';
    if (letter == 'W') letter = 'w';
    if (letter == 'B') letter = 'b';
  }
  std::vector<std::string> fields = split(plain, '/');
  std::erase(fields, "");
  return fields;
}

void read_rank(const std::string& field, int rank, std::array<Bitboard, 2>& pieces) {
  if (field.size() != kSide || field.find_first_not_of("wb.") != std::string::npos) {
    throw InputError(fmt::format("rank {} is {}, but must be 8 squares, each w, b or a dot",
                                 rank + 1, in_quotes(field)));
  }
  for (int file = 0; file < kSide; ++file) {
    if (field[file] == '.') continue;
    pieces[field[file] == 'w' ? kWhite : kBlack] |= square_bit(kSide * rank + file);
  }
}

void require_possible(const std::array<Bitboard, 2>& pieces, Seat mover) {
  if ((pieces[kWhite] | pieces[kBlack]) == 0) throw InputError("the board has no pieces");
  const auto has_won = [&](Seat seat) {
    return (pieces[seat] & kGoals[seat]) != 0 || pieces[opponent(seat)] == 0;
  };
  for (const Seat seat : {kWhite, kBlack}) {
    if (std::popcount(pieces[seat]) > kPieces) {
      throw InputError(fmt::format("{} has {} pieces, but a side has at most {}", kSideNames[seat],
                                   std::popcount(pieces[seat]), kPieces));
    }
    if (std::popcount(pieces[seat] & kGoals[seat]) > 1) {
      throw InputError(fmt::format(
          "{} has several pieces on the far rank, but the first to arrive ends the game",
          kSideNames[seat]));
    }
  }
  if (has_won(kWhite) && has_won(kBlack)) {
    throw InputError("both sides have won, but the first to reach the far rank ends the game");
  }
  if (has_won(mover)) {
    throw InputError(
        fmt::format("{0} has already won, so it cannot be {0}'s move", kSideNames[mover]));
  }
}

}  // namespace

std::string square_name(int square, Seat viewer) {
  if (viewer == kBlack) square = flipped_square(square);
  return fmt::format("{}{}", static_cast<char>('a' + square % kSide), square / kSide + 1);
}

std::string rank_text(const State& state, int rank) {
  std::string text(kSide, '.');
  for (const Seat seat : {kWhite, kBlack}) {
    for (const int square : BitSet<int>::from_word(state.pieces(seat) & rank_bits(rank))) {
      text[square % kSide] = kSideLetters[seat];
    }
  }
  return text;
}

std::string position_text(const State& state) {
  std::string text;
  for (int rank = kSide - 1; rank >= 0; --rank) {
    text += rank_text(state, rank) + (rank > 0 ? '/' : ' ');
  }
  return text + kSideLetters[state.mover];
}

State parse_position(std::string_view text) {
  if (normal_name(text) == kStartWord) return {};
  const std::vector<std::string> fields = position_fields(text);
  if (fields.size() == kSide && fields.back().size() == kSide) {
    throw InputError("the side to move is missing: add a space and w or b after rank 1");
  }
  if (fields.size() != kSide + 1) {
    throw InputError(fmt::format("{} is not 8 ranks and the side to move, as in \"{}\"",
                                 in_quotes(text), position_text({})));
  }
  std::array<Bitboard, 2> pieces{};
  for (int row = 0; row < kSide; ++row) read_rank(fields[row], kSide - 1 - row, pieces);
  if (fields.back() != "w" && fields.back() != "b") {
    throw InputError(
        fmt::format("the side to move is {}, but must be w or b", in_quotes(fields.back())));
  }
  const Seat mover = fields.back() == "w" ? kWhite : kBlack;
  require_possible(pieces, mover);
  const Position for_white{pieces[kWhite], pieces[kBlack]};
  return {mover == kWhite ? for_white : for_white.turned(), mover};
}

std::vector<OptionSpec> Breakthrough::options() {
  return {
      OptionSpec::text("position", std::string(kStartWord),
                       "Ranks 8 to 1 in w, b and dots with slashes between, then w or b to move")};
}

Breakthrough::Breakthrough(const Options& options)
    : first_(at_place("position", [&] { return parse_position(options.text("position")); })) {}

std::string Breakthrough::move_text(Action action) {
  const Move move = to_move(action);
  if (action >= action_count() || !MoveSet::onto(~Bitboard{0}).contains(move)) return {};
  const Seat mover = action < kMoveCodes ? kWhite : kBlack;
  return square_name(origin(move), mover) + square_name(target(move), mover);
}

}  // namespace kibitz::breakthrough
