#pragma once

#include <span>

#include "base/json.hpp"
#include "coach/adviser.hpp"
#include "core/extensions/coaching.hpp"

// What `advise` prints. docs/coach.md names the fields of its JSON.

namespace kibitz::cli {

struct ListedMistake {
  int turn = 0;
  Mistake mistake;
};

Json opinion_json(const Rules& rules, const Opinion& opinion);
Json mistake_json(const Record& record, const ListedMistake& listed);
Json turn_json(const TurnReview& turn);

void print_opinion(const Rules& rules, const Opinion& opinion);
void print_mistakes(const Rules& rules, const ValueScale& scale,
                    std::span<const ListedMistake> mistakes);

}  // namespace kibitz::cli
