#include "core/player.hpp"

#include "base/json.hpp"

namespace kibitz {

Json Perspective::view_json() const { return match_->view_json(seats_); }

Json Perspective::last_events() const { return match_->last_events(seats_); }

}  // namespace kibitz
