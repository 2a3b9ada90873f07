#pragma once

#include <optional>
#include <span>

#include "base/json.hpp"
#include "core/record.hpp"

// The parts of a game that the pages are given, by a room, a replay or a report.
// web/src/protocol.ts names their types.

namespace kibitz {

// Who is looking, and whether their page draws the game or shows its text.
struct Viewer {
  Seats seats;
  bool text = false;
};

Json view_for(const Match& match, Viewer viewer);
Json seats_json(Seats seats);
Json settings_json(const Settings& settings);
Json result_json(const std::optional<Result>& result);
Json choices_json(const Rules& rules, std::span<const Advice> choices);

// The last step of `match` as `viewers` saw it.
Json entry_json(const Match& match, int turn, Seats viewers);
// Every step.
Json log_json(const Record& record, Seats viewers);

// The positions of a game, one after another. Views repeat most of their fields, such as a map, so
// each frame after the first has only those that changed.
class FramePacker {
 public:
  explicit FramePacker(Viewer viewer) : viewer_(viewer) {}

  Json next(const Match& match);

 private:
  Viewer viewer_;
  Json before_;
};

// The first `steps` steps, without the draws that came later.
History history_up_to(History history, std::size_t steps);

}  // namespace kibitz
