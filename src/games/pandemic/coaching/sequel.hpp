#pragma once

#include <cstddef>

#include "core/extensions/coaching.hpp"
#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

// Says what the record shows to have followed from a mistake whose moves end after `end_step`
// steps. The boards are those that the two lines lead to.
void add_sequel(const Record& record, std::size_t end_step, const Board& played,
                const Board& better, Mistake& mistake);

}  // namespace kibitz::pandemic
