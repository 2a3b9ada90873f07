#pragma once

#include <cstddef>

#include "base/json_fwd.hpp"
#include "core/player.hpp"

namespace kibitz {

// What a py: agent is told of a game that the Python package does not hold, in place of a packed
// view. python/kibitz/_outside.py reads it.
class GameDescriber {
 public:
  explicit GameDescriber(const Rules& rules);

  [[nodiscard]] static Json rules_json(const Rules& rules);
  [[nodiscard]] Json view_json(const Perspective& game) const;

 private:
  // 0 if the agent gets none.
  std::size_t observation_size_ = 0;
};

}  // namespace kibitz
