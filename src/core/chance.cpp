#include "core/chance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.hpp"

namespace kibitz {

const Draw& Chance::read() {
  if (tape_->next == tape_->draws.size()) throw InputError("a chance draw is missing here");
  return tape_->draws[tape_->next++];
}

std::uint32_t Chance::read_number(std::uint32_t bound) {
  const Draw& draw = read();
  if (draw.size() != 1 || draw[0] >= bound) {
    throw InputError(fmt::format("this chance draw must be one number below {}", bound));
  }
  return draw[0];
}

const Draw& Chance::read_order(const Draw& items) {
  const Draw& draw = read();
  if (!std::ranges::is_permutation(draw, items)) {
    throw InputError(
        fmt::format("this chance draw must be an ordering of [{}]", fmt::join(items, ",")));
  }
  return draw;
}

void Chance::write(Draw draw) {
  tape_->draws.push_back(std::move(draw));
  ++tape_->next;
}

}  // namespace kibitz
