#pragma once

#include "base/json.hpp"
#include "core/extensions/coaching.hpp"

// Advice and reviews as the pages get them. web/src/coach/protocol.ts names the types.

namespace kibitz {

// Answers a PlanRequest for a game that has a TurnAdviser. `text` asks for views as text. Throws
// InputError.
Json plans_json(const Match& match, Asker asker, const Json& request, bool text);

Json turn_review_json(const Record& record, const TurnReview& turn);

}  // namespace kibitz
