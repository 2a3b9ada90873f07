#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "games/breakthrough/text/notation.hpp"

namespace kibitz::breakthrough {
namespace {

std::string result_text(const State& state) {
  return fmt::format("{} wins by {}.", kSideNames[opponent(state.mover)],
                     state.position.mine == 0 ? "taking the last piece" : "reaching the far rank");
}

}  // namespace

std::string Breakthrough::view_text(const View& view) {
  std::string text;
  for (int rank = kSide - 1; rank >= 0; --rank) {
    text += fmt::format("{}  {}\n", rank + 1, fmt::join(rank_text(view, rank), " "));
  }
  text += "   a b c d e f g h\n";
  if (view.position.lost()) return text + result_text(view) + '\n';
  return text + fmt::format("{} ({}) to move.\n", kSideNames[view.mover], kSideLetters[view.mover]);
}

Json Breakthrough::view_json(const View& view) {
  const auto squares = [&](Seat seat) {
    Json names = Json::array();
    for (const int square : BitSet<int>::from_word(view.pieces(seat))) {
      names.push_back(square_name(square, kWhite));
    }
    return names;
  };
  const bool over = view.position.lost();
  return {{"position", position_text(view)},
          {"white", squares(kWhite)},
          {"black", squares(kBlack)},
          {"plies", view.plies},
          {"to_move", over ? Json() : Json(view.mover)},
          {"winner", over ? Json(opponent(view.mover)) : Json()}};
}

Json Breakthrough::events(const State& state, const Joint& joint, Chance& chance, Seats /*seats*/) {
  const Seat mover = state.mover;
  const Move move = to_move(joint[mover]);
  const bool capture = state.position.captures(move);
  const std::string from = square_name(origin(move), mover);
  const std::string to = square_name(target(move), mover);
  Json events = Json::array();
  events.push_back({{"kind", "move"},
                    {"text", fmt::format("{} moves {} to {}{}.", kSideNames[mover], from, to,
                                         capture ? " and captures" : "")},
                    {"seat", mover},
                    {"from", from},
                    {"to", to},
                    {"capture", capture}});
  State next = state;
  apply(next, joint[mover], chance);
  if (next.position.lost()) {
    events.push_back({{"kind", "end"}, {"text", result_text(next)}, {"winner", mover}});
  }
  return events;
}

}  // namespace kibitz::breakthrough
