#pragma once

#include "server/net/http.hpp"
#include "server/services.hpp"

namespace kibitz::server {

// The reviewer's opinion of each move of a replay. Reviews are made one at a time, in the
// background, and the latest are remembered.
Route review_route(const Services& services);

}  // namespace kibitz::server
